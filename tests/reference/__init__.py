"""Slow, plain twins of the games: the oracle that the engine is compared with.

They follow the rule pages, not the Rust, and import nothing from `cardrules`. Cards and moves are
their text, options are a complete dict (`rules.to_dict()`), and views and events are JSON values.
"""
