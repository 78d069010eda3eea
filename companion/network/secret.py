"""The secrets that let tablets, phones, screens and readers in."""

import secrets

SECRET_BYTES = 16


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


def is_secret(given: str, secret: str) -> bool:
    """In constant time. Nothing matches an empty secret."""
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())
