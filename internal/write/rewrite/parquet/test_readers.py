"""Filters and converts the files of real Parquet writers, and reads the output with real readers.

It needs the command on the PATH, and pyarrow, pandas, DuckDB, Polars and fastparquet: see .ci/run.
"""

import base64
import datetime
import decimal
import json
import random
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
LEVELS = ["low", "middle", "secret", "high"]
ROWS = 600


def sudoku(*arguments: str | Path) -> bytes:
    done = subprocess.run(["sudoku", *arguments], capture_output=True, timeout=60)
    if done.returncode != 0:
        raise AssertionError(done.stderr.decode())
    return done.stdout


def flat_table(rng: random.Random, dropped: set[int]) -> Any:
    """Returns a table in which only the dropped rows have the word "secret"."""

    def column(make: Callable[[int], object], kind: Any) -> Any:
        return pa.array([None if rng.random() < 0.2 else make(n) for n in range(ROWS)], kind)

    def word(n: int) -> str:
        return f"secret{n}" if n in dropped else f"word{n % 50}"

    def level(n: int) -> int:  # so that the first row group lacks one in the middle
        return 2 if n in dropped else rng.choice([0, 3] if n < ROWS / 2 else [0, 1, 3])

    return pa.table({
        "puzzle": ["".join(digit if rng.random() < 0.4 else "0" for digit in SOLUTION) for _ in range(ROWS)],
        "solution": [SOLUTION] * ROWS,
        "rating": column(lambda n: rng.randrange(-(2**40), 2**40), pa.int64()),
        "small": column(lambda n: n % 7, pa.int32()),
        "share": column(lambda n: rng.random(), pa.float64()),
        "seen": column(lambda n: n % 3 == 0, pa.bool_()),
        "note": column(word, pa.string()),
        "rare": pa.array([word(n) if n in dropped else None for n in range(ROWS)], pa.string()),
        "made": column(lambda n: datetime.datetime(2020, 1, 1 + n % 28, n % 24), pa.timestamp("us", "Asia/Tokyo")),
        "level": pa.DictionaryArray.from_arrays(column(level, pa.int8()), LEVELS, ordered=True),
    })


def nested_table(rng: random.Random, dropped: set[int]) -> Any:
    table = flat_table(rng, dropped)
    notes = table["note"].to_pylist()
    columns = {
        "tags": pa.array([rng.choice([None, [], [note], [note, None, "x"]]) for note in notes]),
        "steps": pa.array([[[n % 5] * rng.randrange(3) for _ in range(rng.randrange(3))] for n in range(ROWS)]),
        "origin": pa.array([rng.choice([None, {"site": note, "page": n}]) for n, note in enumerate(notes)]),
        "extra": pa.array([[("k", note)] for note in notes], pa.map_(pa.string(), pa.string())),
        "price": pa.array([decimal.Decimal(n) / 4 for n in range(ROWS)], pa.decimal128(20, 2)),
    }
    for name, values in columns.items():
        table = table.append_column(name, values)
    return table


def by_arrow(**options: object) -> Callable[[Any, Path], object]:
    return lambda table, path: pq.write_table(table, path, row_group_size=250, data_page_size=500, write_batch_size=20, **options)


def by_duckdb(options: str) -> Callable[[Any, Path], object]:
    return lambda table, path: duckdb.from_arrow(table).query("t", f"COPY t TO '{path}' (FORMAT parquet, {options})")


ENCODINGS = {"puzzle": "DELTA_BYTE_ARRAY", "note": "DELTA_LENGTH_BYTE_ARRAY", "rating": "DELTA_BINARY_PACKED"}
WRITERS: dict[str, Callable[[Any, Path], object]] = {
    "plain": by_arrow(compression="none", write_page_index=True, write_page_checksum=True),
    "overflowing": by_arrow(compression="none", dictionary_pagesize_limit=2000, data_page_version="2.0"),
    "deltas": by_arrow(compression="zstd", use_dictionary=False, column_encoding=ENCODINGS | {"share": "BYTE_STREAM_SPLIT"}),
    "old": by_arrow(compression="gzip", version="1.0", use_deprecated_int96_timestamps=True, store_schema=False),
    "lz4": by_arrow(compression="lz4"),
    "brotli": by_arrow(compression="brotli"),
    "pandas": lambda table, path: table.to_pandas().to_parquet(path, row_group_size=250),
    "duckdb": by_duckdb("COMPRESSION uncompressed"),
    "duckdb2": by_duckdb("PARQUET_VERSION v2"),
    "polars": lambda table, path: pl.DataFrame(table).write_parquet(path, compression="uncompressed", row_group_size=250),
}


def pandas_rows(path: Path, engine: Any = "pyarrow") -> list[object]:
    rows: list[object] = json.loads(pd.read_parquet(path, engine=engine).to_json(orient="records", date_format="iso"))
    return rows


READERS: dict[str, Callable[[Path], list[Any]]] = {
    "pyarrow": lambda path: pq.read_table(path).to_pylist(),
    "pandas": pandas_rows,
    "duckdb": lambda path: duckdb.sql(f"SELECT COLUMNS(*)::VARCHAR FROM '{path}'").fetchall(),
    "polars": lambda path: pl.read_parquet(path).rows(),
}


class Output(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.input, self.output = self.folder / "in.parquet", self.folder / "out.parquet"
        self.rng = random.Random(1)
        self.dropped = set(self.rng.sample(range(ROWS), 60)) | set(range(500, ROWS))

    def filter(self, puzzles: list[str], *inputs: Path) -> None:
        reference = self.folder / "test.txt"
        reference.write_text("\n".join(puzzles))
        self.output.write_bytes(sudoku("filter", "--against", reference, *(inputs or [self.input])))

    def drop(self, table: Any, *inputs: Path) -> None:
        self.filter(table["puzzle"].take(sorted(self.dropped)).to_pylist(), *inputs)

    def kept(self, rows: list[Any]) -> list[Any]:
        return [row for n, row in enumerate(rows) if n not in self.dropped]

    def test_every_reader_gets_the_rows_that_were_kept(self) -> None:
        table = nested_table(self.rng, self.dropped)
        for writer, write in WRITERS.items():
            with self.subTest(writer):
                write(table, self.input)
                self.drop(table)
                for reader, read in READERS.items():
                    self.assertTrue(read(self.output) == self.kept(read(self.input)), reader)
                self.assertEqual(pq.read_schema(self.output), pq.read_schema(self.input))
                self.assertNotIn(b"secret", self.output.read_bytes())
                self.assert_no_value_is_left(table)
                self.assert_nulls_are_found()

    def assert_no_value_is_left(self, table: Any) -> None:
        """Looks in the dictionaries, which may be compressed."""
        names = ["puzzle", "note", "rare", "level"]
        written = pq.read_table(self.output, read_dictionary=names)
        left = {value for name in names for chunk in written[name].chunks for value in chunk.dictionary.to_pylist()}
        self.assertEqual({value for value in left if len(value) == 81}, set(self.kept(table["puzzle"].to_pylist())))
        self.assertEqual([value for value in left if "secret" in value], [])

    def assert_nulls_are_found(self) -> None:
        written, footer = pq.read_table(self.output), pq.read_metadata(self.output)
        for name in ("puzzle", "rating", "seen", "note", "rare", "level"):
            nulls = written[name].null_count
            self.assertEqual(duckdb.sql(f"SELECT count(*) FROM '{self.output}' WHERE {name} IS NULL").fetchall(), [(nulls,)])
            self.assertEqual(pl.scan_parquet(self.output).filter(pl.col(name).is_null()).collect().height, nulls)
            chunks = [footer.row_group(g).column(written.column_names.index(name)) for g in range(footer.num_row_groups)]
            self.assertEqual(sum(chunk.statistics.null_count for chunk in chunks), nulls)

    def test_categories_keep_their_order_across_groups_and_files(self) -> None:
        table = flat_table(self.rng, self.dropped)
        frame, second = table.to_pandas(), self.folder / "second.parquet"
        for engine, groups in (("pyarrow", {"row_group_size": 100}), ("fastparquet", {"row_group_offsets": 100})):
            with self.subTest(engine):
                frame[:250].to_parquet(self.input, engine=engine, **groups)
                frame[250:].to_parquet(second, engine=engine, **groups)
                self.drop(table, self.input, second)
                for reader in ("pyarrow", "fastparquet"):
                    want = self.kept(pandas_rows(self.input, reader) + pandas_rows(second, reader))
                    self.assertTrue(pandas_rows(self.output, reader) == want, reader)
                level = pd.read_parquet(self.output, engine=engine)["level"]
                self.assertEqual((list(level.cat.categories), level.cat.ordered), (["low", "middle", "high"], True))

    def test_files_with_other_categories(self) -> None:
        puzzles, second = flat_table(self.rng, set())["puzzle"].to_pylist(), self.folder / "second.parquet"
        pd.DataFrame({"puzzle": puzzles[:3], "level": pd.Categorical(["a", "b", "c"])}).to_parquet(self.input)
        pd.DataFrame({"puzzle": puzzles[3:5], "level": pd.Categorical(["x", "y"])}).to_parquet(second)
        self.filter(puzzles[1:2], self.input, second)
        for engine in ("pyarrow", "fastparquet"):
            self.assertEqual(list(pd.read_parquet(self.output, engine=engine)["level"]), ["a", "c", "x", "y"])

    def test_an_index_keeps_its_labels(self) -> None:
        frame = flat_table(self.rng, set()).slice(0, 3).to_pandas()[["puzzle", "made"]]
        for index, want in (
            (pd.RangeIndex(1, 4, name="id"), [1, 3]),
            (pd.RangeIndex(3, name="id"), [0, 2]),
            (pd.RangeIndex(30, 5, -10), [30, 10]),
            (pd.RangeIndex(1, 4, name="made"), [1, 3]),
            (pd.Index([5, 2, 9], name="id"), [5, 9]),
            (pd.RangeIndex(3), [0, 1]),
        ):
            for engine in ("pyarrow", "fastparquet"):
                with self.subTest(engine, index=index):
                    frame.set_axis(index).to_parquet(self.input, engine=engine)
                    before = pd.read_parquet(self.input)
                    self.filter([frame["puzzle"][1]])
                    got = pd.read_parquet(self.output)
                    self.assertEqual((list(got.index), got.index.name), (want, index.name))
                    self.assertEqual(got.dtypes.to_dict(), before.dtypes.to_dict())
                    self.assertEqual(list(pd.read_parquet(self.output, engine="fastparquet").index), want)
                    self.assertEqual({len(read(self.output)) for read in READERS.values()}, {2})

    def test_metadata_loses_only_what_spoke_of_the_old_rows(self) -> None:
        table = flat_table(self.rng, self.dropped)
        features = {"puzzle": {"dtype": "string", "_type": "Value"}}
        about = {"info": {"features": features, "splits": {"train": {"num_examples": ROWS}}}, "fingerprint": "secret"}
        pq.write_table(table.replace_schema_metadata({"huggingface": json.dumps(about), "licence": "CC0"}), self.input)
        self.drop(table)
        footer = pq.read_metadata(self.output).metadata
        self.assertNotIn(b"secret", base64.b64decode(footer[b"ARROW:schema"]))
        for metadata in (footer, pq.read_table(self.output).schema.metadata):
            self.assertEqual(json.loads(metadata[b"huggingface"]), {"info": {"features": features}})
            self.assertEqual(metadata[b"licence"], b"CC0")

    def test_no_row_is_left(self) -> None:
        table = flat_table(self.rng, set())
        table.to_pandas().rename_axis("id").to_parquet(self.input)
        self.filter(table["puzzle"].to_pylist())
        self.assertEqual([read(self.output) for read in READERS.values()], [[]] * len(READERS))

    def test_convert_writes_strings(self) -> None:
        puzzles = flat_table(self.rng, set())["puzzle"].to_pylist()
        rows = [(["007", None, "数独"][n % 3], puzzle, SOLUTION if n % 2 else None) for n, puzzle in enumerate(puzzles)]
        source, names = self.folder / "in.jsonl", ("id", "puzzle", "solution")
        source.write_text("".join(json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in rows))
        self.output.write_bytes(sudoku("convert", "--to", "parquet", "--blank", "0", source))
        self.assertEqual(pq.read_schema(self.output), pa.schema(dict.fromkeys(names, pa.string())))
        for reader, read in (READERS | {"fastparquet": lambda path: pandas_rows(path, "fastparquet")}).items():
            got = [tuple(row.values()) if isinstance(row, dict) else row for row in read(self.output)]
            self.assertTrue(got == rows, reader)

    def test_rules_that_come_late_get_a_column(self) -> None:
        source, puzzle, plain = self.folder / "in.jsonl", SOLUTION[:9] + "." * 72, 250_000
        source.write_text(f'{{"puzzle":"{puzzle}"}}\n' * plain + f'{{"puzzle":"{puzzle}","variant":"diagonal"}}\n')
        self.output.write_bytes(sudoku("convert", "--to", "parquet", source))
        self.assertGreater(pq.read_metadata(self.output).num_row_groups, 1)
        want = [None] * plain + ["diagonal"]
        self.assertTrue(pq.read_table(self.output)["variant"].to_pylist() == want)
        self.assertTrue(pl.read_parquet(self.output)["variant"].to_list() == want)
        self.assertTrue([row[0] for row in duckdb.sql(f"SELECT variant FROM '{self.output}'").fetchall()] == want)
