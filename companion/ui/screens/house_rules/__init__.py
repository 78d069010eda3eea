"""House rules by touch: choosing a set, changing it, and passing it on."""
