"""Writes the fixtures in this folder, with other programs than the ones that read them.

Needs numpy, pyarrow, openpyxl and xlsxwriter, and the commands duckdb, gzip,
bzip2, zstd, zip and tar. Run: python3 make.py
"""

import csv
import io
import os
import random
import subprocess
import tempfile
import uuid
import zipfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter
from openpyxl.styles import Border, Side

SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
COUNT = 20


def make_boards() -> tuple[list[str], list[str]]:
    """Relabels one solution, and blanks half of its cells."""
    rng = random.Random(1)
    puzzles, solutions = [], []
    for _ in range(COUNT):
        solution = SOLUTION.translate(str.maketrans("123456789", "".join(rng.sample("123456789", 9))))
        solutions.append(solution)
        puzzles.append("".join(cell if rng.random() < 0.5 else "0" for cell in solution))
    return puzzles, solutions


def cells(board: str) -> list[int]:
    return [int(cell) for cell in board]


def rows(board: str) -> list[str]:
    return [board[i : i + 9] for i in range(0, 81, 9)]


def run(command: str) -> None:
    subprocess.run(command, shell=True, check=True)


def write_text(puzzles: list[str], solutions: list[str]) -> None:
    with open("boards.csv", "w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["id", "puzzle", "solution"])
        table.writerows(zip(range(1, COUNT + 1), puzzles, solutions))


class Pipe(io.BytesIO):
    """Cannot seek, so zipfile puts each member's sizes after its data."""

    def seek(self, offset: int, whence: int = 0) -> int:
        raise OSError("cannot seek")


def write_archives() -> None:
    run("(head -n 8 boards.csv | gzip -n; tail -n +9 boards.csv | gzip -n) > boards.csv.gz")
    run("bzip2 -c boards.csv > boards.csv.bz2")
    run("zstd -qc boards.csv > boards.csv.zst")
    run("zstd -qc --long=31 < boards.csv > wide-window.zst")
    run("tar -cf v7.tar --format=v7 -b 1 --owner=0 --group=0 boards.csv; rm -f segment.zip; zip -qX -s 64k segment.zip boards.csv")
    with tempfile.TemporaryDirectory() as work:
        run(f"""set -e; here=$PWD; cd {work}
            mkdir -p set/.git __MACOSX
            cp "$here/boards.csv" set/a.csv; cp "$here/boards.csv.gz" set/b.gz
            echo x > set/.git/HEAD; echo x > __MACOSX/._a.csv
            zip -qX set.zip set set/a.csv set/.git/HEAD __MACOSX/._a.csv set/b.gz
            zip -qX -fz zip64.zip set/a.csv set/b.gz
            zip -qX -Z bzip2 bzip2.zip set/a.csv
            zip -qX -P secret encrypted.zip set/a.csv; zip -qX encrypted.zip set/b.gz
            zip -qX -0 nested.zip set/a.csv zip64.zip
            tar -c --owner=0 --group=0 --no-recursion ./set ./set/a.csv ./set/.git/HEAD ./set/b.gz | gzip -n > set.tar.gz
            cp *.zip set.tar.gz "$here" """)
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        archive.write("boards.csv", "stored.csv", zipfile.ZIP_STORED)
        with archive.open("large.csv", "w", force_zip64=True) as member:
            member.write(Path("boards.csv").read_bytes())
        archive.write("boards.csv", "deflated.csv", zipfile.ZIP_DEFLATED)
    Path("streamed.zip").write_bytes(pipe.getvalue())


def write_arrays(puzzles: list[str], solutions: list[str]) -> None:
    flat = np.array([cells(p) for p in puzzles], dtype=np.uint8)
    square = flat.reshape(-1, 9, 9)
    np.save("flat.npy", flat)
    np.save("big-endian.npy", square.astype(">i2"))
    np.save("float.npy", square.astype("<f4")[..., None])
    np.save("fortran.npy", np.asfortranarray(square.astype("<i2")))
    np.save("fortran-flat.npy", np.asfortranarray(flat))
    np.save("one.npy", np.asfortranarray(square[0].astype("<i8")))
    np.save("shifted.npy", flat + 1)
    np.save("objects.npy", np.array([puzzles[0], None], dtype=object))
    np.savez_compressed("pair.npz", puzzles=flat, index=np.arange(COUNT), solutions=np.array([cells(s) for s in solutions]))


def write_parquet(puzzles: list[str], solutions: list[str]) -> None:
    table = pa.table({"id": range(1, COUNT + 1), "tier": ["easy"] * COUNT, "puzzle": puzzles, "solution": solutions, "rating": [1.5] * COUNT})
    lean = {"store_schema": False, "write_statistics": False}
    for codec in ["none", "snappy", "gzip", "brotli", "lz4", "zstd"]:
        pq.write_table(table, f"arrow-{codec}.parquet", compression=codec, row_group_size=8, **lean)
    pq.write_table(table, "arrow-checksums.parquet", data_page_version="2.0", use_dictionary=False, write_page_checksum=True, data_page_size=200, write_batch_size=4)
    encodings = {"id": "DELTA_BINARY_PACKED", "puzzle": "DELTA_BYTE_ARRAY", "solution": "DELTA_LENGTH_BYTE_ARRAY"}
    pq.write_table(table, "arrow-delta.parquet", use_dictionary=False, column_encoding=encodings, compression="none", **lean)
    required = pa.schema([("id", pa.int32(), False), ("puzzle", pa.binary(), False), ("solution", pa.binary(81), False)])
    pq.write_table(table.select(required.names).cast(required), "arrow-binary.parquet", use_dictionary=False, column_encoding={"id": "BYTE_STREAM_SPLIT"}, **lean)

    lists = pa.table({
        "flat": pa.array([cells(p) for p in puzzles], pa.list_(pa.uint8())),
        "nested": [[cells(row) for row in rows(p)] for p in puzzles],
        "rows": [rows(p) for p in puzzles],
        "floats": pa.array([cells(p) for p in puzzles], pa.list_(pa.float32(), 81)),
    })
    pq.write_table(lists, "arrow-lists.parquet", row_group_size=8, data_page_size=100, write_batch_size=50, **lean)
    pq.write_table(pa.table({"id": range(1, COUNT + 1), "inputs": [[c + 1 for c in cells(p)] for p in puzzles]}), "shifted.parquet", **lean)
    pq.write_table(pa.table({
        "id": pa.array([uuid.UUID(int=i).bytes for i in range(4)], pa.uuid()),
        "puzzle": [None, "oops", "", puzzles[0]],
        "grid": [None, [], [None, [], [1, None]], [cells(row) for row in rows(puzzles[0])]],
        "extra": [None, {"tier": "a", "response": 'say "é"\n\\\t'}, {"tier": "b", "response": None}, {"tier": "c", "response": "x"}],
        "number": [float(SOLUTION), 4e80, None, 1.5],
    }), "awkward.parquet", row_group_size=2, **lean)
    pq.write_table(pa.table({"puzzle": [None] * 5000 + [puzzles[0]]}), "late.parquet", row_group_size=3000, **lean)
    pq.write_table(table.select(["tier", "rating"]), "no-boards.parquet", **lean)

    source = "read_csv('boards.csv', types={'puzzle': 'text', 'solution': 'text'})"
    run(f'''duckdb -c "copy (from {source}) to 'duckdb.parquet';
        copy (from {source}) to 'duckdb-v2.parquet' (parquet_version v2, compression zstd);
        copy (select string_split(puzzle, '')::int[] as flat from {source}) to 'duckdb-lists.parquet'"''')


def write_one_hot_and_strings(puzzles: list[str], solutions: list[str]) -> None:
    flat, full = (np.array([cells(b) for b in boards], dtype=np.uint8) for boards in (puzzles, solutions))
    hot = np.eye(10, dtype=np.uint8)[flat]
    cubes = hot[..., 1:].reshape(-1, 9, 9, 9)
    shapes = {
        "cubes": cubes.astype(bool),
        "ten": hot.astype(np.float16),
        "first": np.asfortranarray(cubes.transpose(0, 3, 1, 2)),
        "ten_first": hot.transpose(0, 2, 1),
        "bytes": np.array(puzzles, dtype="S81"),
        "unicode": np.array(puzzles, dtype=">U90"),
    }
    np.savez_compressed("shapes.npz", allow_pickle=False, **shapes)
    np.savez_compressed("halves.npz", wide=np.hstack([flat, full]), deep=np.stack([flat, full], 1).reshape(-1, 2, 9, 9), odd=flat[:, :80])


def write_feather(name: str, table: pa.Table, codec: str, batch: int) -> None:
    with pa.ipc.new_file(name, table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
        writer.write_table(table, max_chunksize=batch)


def write_nested(puzzles: list[str], solutions: list[str]) -> None:
    """One table of every kind of column, as Parquet and as Arrow."""
    table = pa.table({
        "prompt": [[{"role": "user", "parts": [p, None]}, None][: i % 3] if i else None for i, p in enumerate(puzzles)],
        "reward": [{"truth": s, "more": {"ok": i % 2 == 0}} if i else None for i, s in enumerate(solutions)],
        "tags": pa.array([[("a", i), ("b", None)] for i in range(COUNT)], pa.map_(pa.string(), pa.int16())),
        "tier": pa.array(["easy", None] * (COUNT // 2)).dictionary_encode(),
        "decimals": pa.array([[Decimal(c) for c in p] for p in puzzles], pa.large_list(pa.decimal128(3, 1))),
        "halves": pa.FixedSizeListArray.from_arrays(np.array([cells(s) for s in solutions], np.float16).ravel(), 81),
        "holes": [[[c or None for c in cells(row)] for row in rows(p)] for p in puzzles],
        "price": [Decimal(-i) / 100 for i in range(COUNT)],
        "view": pa.array([p if i % 4 else "short" for i, p in enumerate(puzzles)], pa.string_view()),
        "large": pa.array(solutions, pa.large_string()),
        "nothing": pa.nulls(COUNT),
        "tokens": [list(range(1, 17)) if i % 2 else [5, 300] for i in range(COUNT)],
    })
    pq.write_table(table, "nested.parquet", data_page_size=50, write_batch_size=7, store_schema=False, write_statistics=False)
    with pa.ipc.new_stream("nested.arrow", table.schema) as writer:
        writer.write_table(table, max_chunksize=13)
    for codec in ["lz4", "zstd"]:
        write_feather(f"nested-{codec}.feather", table, codec, 13)
    many = 20000
    long = pa.table({"n": [{"i": i % 7} if i % 11 else None for i in range(many)], "list": [[i % 5] * (i % 3) for i in range(many)]})
    write_feather("long.feather", long, "zstd", many)


def write_openpyxl() -> None:
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Bordered"
    for i, cell in enumerate(cells(SOLUTION)):
        row, column = divmod(i, 9)
        sheet.cell(3 + row, 2 + column, cell if row > 0 and column < 8 else None).border = Border(top=Side("thin"))
    book.create_sheet("Empty")
    sheet = book.create_sheet("Awkward")
    sheet["A2"], sheet["B2"], sheet["C2"] = "#N/A", 'é, "two"\nlines', True
    sheet["A3"], sheet["B3"], sheet["C3"] = 4 * 10**80, 1234341221434321, "=1+1"
    sheet["A4"], sheet["C4"] = SOLUTION, 0.5
    book.save("openpyxl.xlsx")


def write_xlsxwriter(name: str, inline: bool, puzzles: list[str], solutions: list[str]) -> None:
    """Strings stand in their cells if inline, else in a shared table as in Excel."""
    with xlsxwriter.Workbook(name, {"constant_memory": inline}) as book:
        sheet = book.add_worksheet("Table")
        sheet.write_row(0, 0, ["id", "puzzle", "solution"])
        for i, (puzzle, solution) in enumerate(zip(puzzles, solutions), 1):
            sheet.write_row(i, 0, [i, puzzle])
            sheet.write_rich_string(i, 2, solution[:9], book.add_format({"bold": True}), solution[9:])
        sheet = book.add_worksheet("Far")
        for i, row in enumerate(rows(SOLUTION)):
            sheet.write_row(99 + i, 25, cells(row))


def main() -> None:
    os.chdir(Path(__file__).parent)
    puzzles, solutions = make_boards()
    write_text(puzzles, solutions)
    write_archives()
    write_arrays(puzzles, solutions)
    write_parquet(puzzles, solutions)
    write_one_hot_and_strings(puzzles, solutions)
    write_nested(puzzles, solutions)
    write_openpyxl()
    write_xlsxwriter("shared.xlsx", False, puzzles, solutions)
    write_xlsxwriter("inline.xlsx", True, puzzles, solutions)


if __name__ == "__main__":
    main()
