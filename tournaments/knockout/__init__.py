"""A Cūkas event's day: stages, tables, deals and rulings."""
