"""lizard's metrics for every function of Devign.

features.py DEVIGN_FOLDER PROCESSES    prints the number of functions found
"""

import json
import sys
from multiprocessing import Pool
from pathlib import Path

import lizard


def complexities(line):
    functions = lizard.analyze_file.analyze_source_code("sample.c", json.loads(line)["func"]).function_list
    return [function.cyclomatic_complexity for function in functions]


if __name__ == "__main__":
    lines = [line for path in sorted(Path(sys.argv[1]).glob("*.jsonl")) for line in path.open(encoding="utf8")]
    with Pool(int(sys.argv[2])) as pool:
        print(sum(map(len, pool.imap(complexities, lines, chunksize=200))))
