import msgspec

from cardrules.hosting._state import TableState
from cardrules.hosting._table import Table
from cardrules.records._files import loads
from cardrules.records._replay import replay


def restore(text):
    record, state = msgspec.json.decode(text, type=tuple[str, TableState])
    return Table._restored(replay(loads(record)), state)
