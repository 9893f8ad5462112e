"""Tables of mail: a raw message in each row, or its parts in columns."""

from itertools import repeat

from findspot.loaders.formats.mail import headers, mime
from findspot.loaders.formats.mail.messages import MessageSet
from findspot.loaders.formats.mail.unsent import sending
from findspot.loaders.tables.date_column import DateColumn
from findspot.loaders.tables.table import Grid, Table, rejecting
from findspot.record.source import Reading

COLUMNS = {
    "from": ("from", "sender", "from(address)"),
    "to": ("to", "recipient", "recipients", "to(address)"),
    "cc": ("cc", "cc(address)"),
    "bcc": ("bcc", "bcc(address)"),
    "subject": ("subject",),
    "body": ("body", "content", "text", "message"),
    "date": ("date", "sent", "datesent", "datetime", "timestamp"),
    "message-id": ("messageid",),
    "x-folder": ("folder", "foldername", "folderpath", "mailbox", "xfolder"),
    "x-labels": ("labels", "label", "gmaillabels", "xgmaillabels", "flags", "status"),
    "x-unsent": ("draft", "isdraft", "unsent", "xunsent"),
}
NEEDED = {"from", "to", "subject", "body"}
RAW = {"file", "message"}


def find_mail(grid: Grid) -> Table | None:
    """Return the table, if its headings are those of mail."""
    return grid.find(lambda keys: _columns(keys).keys() >= NEEDED or {*filter(None, keys)} == RAW)


def read_mail_table(table: Table, reading: Reading) -> None:
    messages, columns = MessageSet(reading), _columns(table.keys)
    if columns.keys() >= NEEDED:
        _read_parts(table, columns, messages)
    else:
        columns = {key: table.keys.index(key) for key in RAW}
        for (locator, cells), file in zip(table.rows, table.column(columns["file"]), strict=True):
            raw = cells[columns["message"]].encode(errors="replace")
            messages.add_raw(raw, f"{locator} {file}", file)
    table.report(reading, [*columns.values(), *_name_columns(table.keys, columns).values()])
    messages.close()


def _columns(keys: list[str]) -> dict[str, int]:
    found = {role: [name for name in names if name in keys] for role, names in COLUMNS.items()}
    return {role: keys.index(names[0]) for role, names in found.items() if names}


def _name_columns(keys: list[str], columns: dict[str, int]) -> dict[str, int]:
    """Return the columns in which Outlook puts the names that go with its addresses."""
    return {role: keys.index(f"{role}(name)") for role in columns if f"{role}(name)" in keys}


def _named(addresses: str, names: str) -> str:
    each, called = addresses.split(";"), names.replace('"', "").split(";")
    pairs = zip(called if len(called) == len(each) else repeat(""), each, strict=False)
    return ", ".join(f'"{name}" <{address}>' for name, address in pairs if address.strip())


def _read_parts(table: Table, columns: dict[str, int], messages: MessageSet) -> None:
    texts = table.column(columns["date"]) if "date" in columns else [""] * len(table.rows)
    # Dates that a spreadsheet has rewritten are read as any other column of dates is.
    rewritten = {text for text in texts if not headers.moment(text)}
    dates = DateColumn("Date", sorted(rewritten), messages.reading, table.grid.typed)
    names = _name_columns(table.keys, columns)
    for (locator, cells), date in zip(table.rows, texts, strict=True):
        fields = {role: cells[index] for role, index in columns.items()}
        fields |= {role: _named(fields[role], cells[at]) for role, at in names.items()}
        with rejecting(messages.reading, locator):
            message = mime.message(fields, fields["body"])
            if date in rewritten:
                message = message._replace(when=dates.read(date, locator))
            messages.add(message, fields, locator, sending(fields, ""))
