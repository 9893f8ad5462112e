"""Outlook messages, written as Microsoft's [MS-CFB] and [MS-OXMSG] lay them out."""

import struct
from datetime import UTC, datetime

END, FREE, FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def msg(properties, *recipients):
    """A .msg file. The message and each recipient are values by the numbers of their properties."""
    header = struct.pack("<8x4I8x", len(recipients), 0, len(recipients), 0)
    storages = {
        f"__recip_version1.0_#{number:08X}": _streams(own, bytes(8))
        for number, own in enumerate(recipients)
    }
    return compound_file(_streams(properties, header) | storages)


def _streams(properties, table):
    streams = {}
    for number, value in properties.items():
        if isinstance(value, datetime):
            seconds = int((value - datetime(1601, 1, 1, tzinfo=UTC)).total_seconds())
            kind, value = 0x40, seconds * 10**7
        elif isinstance(value, int):
            kind = 0x3
        else:
            kind, data = (
                (0x102, value) if type(value) is bytes else (0x1F, value.encode("utf-16le"))
            )
            streams[f"__substg1.0_{number:04X}{kind:04X}"], value = data, len(data)
        table += struct.pack("<HHIQ", kind, number, 6, value)
    return streams | {"__properties_version1.0": table}


def compound_file(tree):
    """Nested dictionaries of short streams, in sectors of 512 bytes."""
    entries, small, small_chain = [], bytearray(), []

    def add(name, content):
        entry = {"name": name, "kind": 1, "next": FREE, "child": FREE, "start": END, "size": 0}
        entries.append(entry)
        place = len(entries) - 1
        if isinstance(content, dict):
            for own in content.items():
                entries[child := add(*own)]["next"] = entry["child"]
                entry["child"] = child
        else:
            entry.update(kind=2, start=_chained(small, small_chain, content, 64), size=len(content))
        return place

    add("Root Entry", tree)
    body, chain = bytearray(), [FAT]
    entries[0].update(kind=5, start=_chained(body, chain, small, 512), size=len(small))
    small_table = _table(small_chain)
    small_start = _chained(body, chain, small_table, 512)
    directory = b"".join(
        struct.pack(
            "<64sHBB3I36xIQ",
            *(e["name"].encode("utf-16le"), 2 * len(e["name"]) + 2, e["kind"], 1),
            *(FREE, e["next"], e["child"], e["start"], e["size"]),
        )
        for e in entries
    )
    start = _chained(body, chain, directory, 512)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x9I",
        *(0x3E, 3, 0xFFFE, 9, 6),
        *(0, 1, start, 0, 4096, small_start, len(small_table) // 512, END, 0),
    )
    return header + _table([0])[: 512 - len(header)] + _table(chain) + body


def _chained(body, chain, data, size):
    start, sectors = len(chain), -(-len(data) // size)
    body += bytes(data).ljust(sectors * size, b"\0")
    chain += [*range(start + 1, start + sectors), END]
    return start


def _table(numbers):
    numbers = numbers + [FREE] * (-len(numbers) % 128)
    return struct.pack(f"<{len(numbers)}I", *numbers)
