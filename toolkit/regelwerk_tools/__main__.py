"""Starts the command line. It imports nothing ahead, so that even the earliest Ctrl-C ends quietly."""


def start() -> None:
    try:
        import gc

        gc.disable()  # what is imported lives to the end, and looking through it costs `check` a tenth
        from regelwerk_tools.cli.main import main

        gc.freeze()
        gc.set_threshold(50_000)  # most of what the tools make is kept, such as the prover's terms
        gc.enable()
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except Exception:
        from regelwerk_tools.common.crash import crash

        crash()


if __name__ == "__main__":
    start()
