"""What must hold for any bytes."""

from cardrules import Card, Move, RecordError, UsageError, dumps, loads, replay


def check_message(error):
    assert len(str(error)) < 1000
    assert str(error).isprintable()


def read_record(data):
    try:
        record = loads(data)
        series = replay(record)
    except RecordError as error:
        return check_message(error)
    for each in (record, series.record()):
        for spelling in ("text", "json"):
            assert loads(dumps(each, format=spelling)) == each
    assert replay(series.record()).to_dict() == series.to_dict()
    return None


def read_move(data):
    for kind in (Move, Card):
        try:
            value = kind.parse(data.decode(errors="surrogateescape"))
        except UsageError as error:
            check_message(error)
        else:
            assert kind.parse(str(value)) == value
