"""Opens browse.html, beside report.html in the working folder, and prints what it saw.

Usage: browse.py CHROMIUM
"""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

shutil.copy(Path(__file__).with_name("browse.html"), ".")
command = [
    sys.argv[1],
    "--headless",
    # Chromium's sandbox does not start as root, or in most containers.
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--allow-file-access-from-files",
    f"--user-data-dir={Path('profile').resolve()}",
    "--dump-dom",
    Path("browse.html").resolve().as_uri(),
]
page = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
print(html.unescape(re.search(r'<pre id="seen">(.*?)</pre>', page, re.DOTALL)[1]))
