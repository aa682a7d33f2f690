"""Opens files and reads them as text or TOML, knowing nothing of what they hold."""

import os

DATA = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")  # the bundled files
