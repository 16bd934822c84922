"""`python -m war_engine` is the `war` command."""

from war_engine.cli import run

if __name__ == "__main__":
    run()
