"""Starts the command line. It imports nothing ahead, so that even the earliest Ctrl-C ends quietly."""


def start() -> None:
    try:
        from regelwerk_tools.cli.main import main

        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    start()
