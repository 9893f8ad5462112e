"""Invented Linked Art."""

CONTEXT = {"@context": "https://linked.art/ns/v1/linked-art.json"}


def term(label="", number=None):
    id = {"id": f"http://vocab.getty.edu/aat/{number}"} if number else {}
    return {"type": "Type", "_label": label, **id}


def node(type, label, **more):
    id = f"https://example.org/{type}/{label.replace(' ', '-')}"
    return {"id": id, "type": type, "_label": label, **more}


def statement(content, *classes, type="LinguisticObject", **more):
    return {"type": type, "content": content, "classified_as": classes, **more}


def span(first, last=None, **more):
    return {
        "type": "TimeSpan",
        "begin_of_the_begin": f"{first}-01-01T00:00:00Z",
        "end_of_the_end": f"{last or first}-12-31T23:59:59Z",
        **more,
    }


def work(label="Harbour", **more):
    return CONTEXT | node("HumanMadeObject", label, **more)


def transfer(giver, receiver, *classes, thing="Harbour", of="title"):
    return {
        "type": "Acquisition" if of == "title" else "TransferOfCustody",
        "classified_as": classes,
        f"transferred_{of}_of": [node("HumanMadeObject", thing)],
        f"transferred_{of}_from": [giver] if giver else [],
        f"transferred_{of}_to": [receiver] if receiver else [],
    }


def payment(payer, payee, value):
    sum = {"type": "MonetaryAmount", "value": value, "currency": term("", 300412001)}
    return {"type": "Payment", "paid_from": [payer], "paid_to": [payee], "paid_amount": sum}


def activity(label, year, *parts, **more):
    return CONTEXT | node("Activity", label, timespan=span(year), part=parts, **more)


LENZ, ROKE, PELL, MAKER = (
    node("Person", name) for name in ("Otto Lenz", "Irma Roke", "Dario Pell", "Jan Thane")
)
MUSEUM = node("Group", "Harlow Museum")
