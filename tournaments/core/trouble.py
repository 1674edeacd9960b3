"""Tells a machine in trouble, which will pass, from a fault in the code, which will not."""

import errno
import sqlite3

from django import db

SYSTEM_ERRORS = {errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EMFILE, errno.ENOSPC, errno.EROFS}
SQLITE_ERRORS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
# The beginnings of PostgreSQL's SQLSTATEs: connection, read-only, sign-in, deadlock, resources,
# lock, shutdown and I/O.
POSTGRESQL_ERRORS = ("08", "25006", "28", "40", "53", "55P03", "57", "58")


def behind(error: BaseException | None) -> BaseException | None:
    """The machine's trouble that led to an error, if any. Libraries wrap it in their own."""
    while error and not _is_trouble(error):
        error = error.__context__
    return error


def _is_trouble(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in SYSTEM_ERRORS
    if not isinstance(error, db.Error):
        return False
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        return code & 0xFF in SQLITE_ERRORS  # The rest of an extended code is detail.
    if state := getattr(error.__cause__, "sqlstate", None):
        return bool(state.startswith(POSTGRESQL_ERRORS))
    return isinstance(error, db.OperationalError)  # With no code, no server has answered.
