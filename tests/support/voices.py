"""A stand-in for a browser's speech, since Chromium here has no voices."""

import json

ONLINE = {"name": "Online", "lang": "en-US", "localService": False, "default": True}
LOCAL = {"name": "Local", "lang": "en-GB", "localService": True, "default": False}


def overhearing(*voices: dict) -> str:
    """A page's script that keeps what is said in `said`, and by whom in `speakers`."""
    return f"""window.said = []; window.speakers = [];
    window.SpeechSynthesisUtterance = class {{ constructor(text) {{ this.text = text; }} }};
    speechSynthesis.getVoices = () => {json.dumps(voices)};
    speechSynthesis.speak = ({{ text, voice }}) => text && said.push(text) && speakers.push(voice.name);"""


OVERHEAR = overhearing(ONLINE, LOCAL)
