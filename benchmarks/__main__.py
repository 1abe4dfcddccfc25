"""python -m benchmarks [NAME [OPTIONS]]: one benchmark, or all of them."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
NAMES = sorted(path.stem for path in HERE.glob("[a-z]*.py") if "\ndef main(" in path.read_text(encoding="utf-8"))

if __name__ == "__main__":
    if len(sys.argv) == 1:
        failed = []
        for name in NAMES:
            print(f"\n# {name}\n", flush=True)
            if subprocess.call([sys.executable, "-m", "benchmarks", name]):
                failed.append(name)
        sys.exit(f"Did not finish: {', '.join(failed)}" if failed else 0)
    name = sys.argv.pop(1)
    if name not in NAMES:
        sys.exit(f"There is no benchmark called {name}. Choose from: {', '.join(NAMES)}")
    import_module(f"benchmarks.{name}").main()
