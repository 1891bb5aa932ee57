"""Growing containers of text and of 64-bit integers. buffer.pyx is the same in C's own memory."""


class Buffer:
    """UTF-8 text that grows at its end."""

    def __init__(self) -> None:
        self._bytes = bytearray()

    @property
    def size(self) -> int:
        return len(self._bytes)

    def add(self, text: bytes) -> None:
        self._bytes += text

    def add_byte(self, byte: int) -> None:
        self._bytes.append(byte)

    def add_span(self, source: "Buffer", start: int, end: int) -> None:
        """Raises IndexError unless the source has these bytes."""
        if not 0 <= start <= end <= source.size:
            raise IndexError("no such span")
        self._bytes += source._bytes[start:end]

    def gather(self, source: "Buffer", spans: "IntList", chosen: "IntList") -> None:
        """Adds the spans at the chosen places. Each is `start << 32 | end`."""
        for at in range(chosen.size):
            span = spans.get(chosen.get(at))
            self.add_span(source, span >> 32, span & 0x7FFFFFFF)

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


class IntList:
    """Places count from 0, and never from the end."""

    def __init__(self) -> None:
        self._items: list[int] = []

    @property
    def size(self) -> int:
        return len(self._items)

    def add(self, item: int) -> None:
        self._items.append(item)

    def get(self, at: int) -> int:
        return self._items[at]

    def set(self, at: int, item: int) -> None:
        self._items[at] = item

    def truncate(self, size: int) -> None:
        del self._items[size:]


class IntMap:
    """Its values are not negative, and `get` gives -1 for a key that it lacks."""

    def __init__(self) -> None:
        self._items: dict[int, int] = {}

    @property
    def size(self) -> int:
        return len(self._items)

    def get(self, key: int) -> int:
        return self._items.get(key, -1)

    def set(self, key: int, value: int) -> None:
        self._items[key] = value
