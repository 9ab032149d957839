"""Starts the command line. It imports nothing ahead, so that even the earliest Ctrl-C ends quietly."""


def start() -> None:
    try:
        import gc

        gc.disable()  # what is imported lives to the end, and looking through it costs `check` a tenth
        from regelwerk_tools.cli.main import main

        gc.freeze()
        gc.enable()
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except Exception:
        crash()


def crash() -> None:
    """Ends after an unexpected error. Python's own status, 1, would read as a verdict."""
    import sys
    import traceback

    traceback.print_exc()
    sys.stderr.write("error: regelwerk has failed, and this is no verdict\n")
    raise SystemExit(4)


if __name__ == "__main__":
    start()
