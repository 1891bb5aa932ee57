"""Which source the engine was compiled from."""

cdef extern from *:
    long long SOURCE_DIGEST

digest = SOURCE_DIGEST
