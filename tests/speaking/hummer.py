"""Local engines that need no model. A worker imports them by this module's name."""

import os

from earpiece.voice.speaking.local import LocalSpeaker


class Hummer(LocalSpeaker):
    name = title = "Hummer"

    @staticmethod
    def load(folder, report):
        import numpy as np

        def say(voice, text):
            os.write(1, b"Native libraries print things.\n")
            if text == "Exit.":
                os._exit(1)  # as espeak does on an error of its own
            return np.sin(np.arange(1000 * len(text), dtype=np.float32) / 10), 16_000

        return say


class Quitter(Hummer):
    @staticmethod
    def load(folder, report):
        os._exit(1)
