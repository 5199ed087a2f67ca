"""`python -m youden`."""

from youden.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
