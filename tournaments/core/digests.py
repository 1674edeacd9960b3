"""A short name for what a page showed, by which a service tells whether it still holds."""

from hashlib import sha256


def digest(*facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]
