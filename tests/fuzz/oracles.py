"""What must hold for any bytes."""

from cardrules import Card, Move, RecordError, UsageError, dumps, loads, replay


def check_message(error, limit):
    assert len(str(error)) < limit
    assert str(error).isprintable()


def read_record(data):
    try:
        record = loads(data)
        series = replay(record)
    except RecordError as error:
        return check_message(error, 1000)
    for each in (record, series.record()):
        for spelling in ("text", "json"):
            assert loads(dumps(each, format=spelling)) == each
    assert replay(series.record()).to_dict() == series.to_dict()
    return None


def read_move(data):
    check_parsing(data.decode(errors="surrogateescape"))


def check_parsing(text):
    for kind in (Move, Card):
        try:
            value = kind.parse(text)
        except UsageError as error:
            check_message(error, 200)
        else:
            assert kind.parse(str(value)) == value
