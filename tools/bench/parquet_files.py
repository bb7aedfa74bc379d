"""Writes and reads the benchmark's Parquet files with pyarrow.

usage: parquet_files.py write CSV    writes strings.parquet and lists.parquet beside a table of source, question and answer
       parquet_files.py read FILE    prints the nanoseconds that reading the boards took, the rows and the columns
"""

import sys
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv
import pyarrow.parquet as pq

GROUP_ROWS = 100_000
DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


def as_lists(boards: pa.ChunkedArray) -> pa.ListArray:
    digits = "".join(boards.to_pylist()).encode().translate(DIGIT_VALUES)
    values = pa.Array.from_buffers(pa.uint8(), len(digits), [None, pa.py_buffer(digits)])
    return pa.ListArray.from_arrays(pa.array(range(0, len(digits) + 1, 81), pa.int32()), values.cast(pa.int64()))


def write(source: Path) -> None:
    as_text = csv.ConvertOptions(column_types={"question": pa.string(), "answer": pa.string()})
    table = csv.read_csv(source, convert_options=as_text)
    boards = {"puzzle": pc.replace_substring(table["question"], ".", "0"), "solution": table["answer"]}
    strings = pa.table({**boards, "source": table["source"]})
    pq.write_table(strings, source.with_name("strings.parquet"), row_group_size=GROUP_ROWS)
    lists = pa.table({name: as_lists(column) for name, column in boards.items()})
    pq.write_table(lists, source.with_name("lists.parquet"), row_group_size=GROUP_ROWS)


def read(path: Path) -> None:
    # The first read imports modules and starts threads, which is no part of reading.
    tiny = pa.BufferOutputStream()
    pq.write_table(pa.table({"puzzle": [""]}), tiny)
    pq.read_table(pa.BufferReader(tiny.getvalue()))
    start = time.perf_counter_ns()
    table = pq.read_table(path, columns=["puzzle", "solution"])
    print(time.perf_counter_ns() - start, table.num_rows, *table.column_names)


if __name__ == "__main__":
    {"write": write, "read": read}[sys.argv[1]](Path(sys.argv[2]))
