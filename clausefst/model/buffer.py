"""UTF-8 text that grows at its end. buffer.pyx is the same with C's `memcpy`."""


class Snippet:
    """Text that will be added many times, kept so that this is quick."""

    def __init__(self, text: bytes) -> None:
        self.text = text


class Buffer:
    def __init__(self) -> None:
        self._bytes = bytearray()

    @property
    def size(self) -> int:
        return len(self._bytes)

    def add(self, text: bytes) -> None:
        self._bytes += text

    def add_byte(self, byte: int) -> None:
        self._bytes.append(byte)

    def add_snippet(self, snippet: Snippet) -> None:
        self._bytes += snippet.text

    def add_span(self, source: "Buffer", start: int, end: int) -> None:
        """Raises IndexError unless the source has these bytes."""
        if not 0 <= start <= end <= source.size:
            raise IndexError("no such span")
        self._bytes += source._bytes[start:end]

    def set_byte(self, at: int, byte: int) -> None:
        if not 0 <= at < self.size:
            raise IndexError("no such byte")
        self._bytes[at] = byte

    def truncate(self, size: int) -> None:
        if not 0 <= size <= self.size:
            raise IndexError("no such size")
        del self._bytes[size:]

    def content(self) -> bytes:
        return bytes(self._bytes)

    def text(self) -> str:
        return self._bytes.decode()
