import importlib
import sys

from tests.support.databases import POSTGRES

PARTS = (
    "capacity",
    "distant_postgres",
    "endurance",
    "sizes",
    "local_use",
    "solver",
    "simulate",
    "telegram_press",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
    if not POSTGRES:
        print("PostgreSQL is left out. To include it: .ci/with-postgres make bench")
    for part in sys.argv[1:] or PARTS:
        print(f"\n## {part}\n", flush=True)
        importlib.import_module(f"benchmarks.{part}").main()
