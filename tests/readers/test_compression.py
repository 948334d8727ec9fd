import bz2
import gzip
import lzma
import sys
from importlib import import_module

import pytest
from sample_files import MAKERS, sections_of

import subtopic
from subtopic.readers import limits

zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
MODULES = {".gz": gzip, ".xz": lzma, ".zst": zstd, ".bz2": bz2}
RECORDS = b"".join(b'{"text": "Record %d."}\n' % number for number in range(20_000))


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.md"])
@pytest.mark.parametrize("extension", MODULES)
def test_a_compressed_file_reads_as_the_plain_one(load, sections, name, extension):
    data = MAKERS[name](sections)
    # In two members, as `cat` and the parallel packers make them.
    packed = b"".join(map(MODULES[extension].compress, (data[:50], data[50:])))
    expected = [(each.text, each.metadata, each.layout) for each in load(data, name)[0]]
    for content in (packed, data):  # a browser may unpack a download and keep its name
        documents, errors = load(content, name + extension)
        assert [(each.text, each.metadata, each.layout) for each in documents] == expected
        assert not errors


def test_compressed_files_are_found_in_a_folder(tmp_path, english_text):
    (tmp_path / "a.CSV.GZ").write_bytes(gzip.compress(MAKERS["a.csv"](sections_of(english_text))))
    topics = [document.metadata["topic"] for document in subtopic.read(tmp_path)]
    assert topics == ["Bread", "Bicycles", "Tides"]


@pytest.mark.slow
@pytest.mark.parametrize("extension", [".gz", ".xz"])
def test_the_records_before_a_cut_are_read(load, extension):
    packed = MODULES[extension].compress(RECORDS)
    documents, (error,) = load(packed[: len(packed) // 2], "a.jsonl" + extension)
    assert len(documents) > 5000 and documents[-1].text == f"Record {len(documents) - 1}."
    assert "damaged or cut short" in error


def test_a_document_cut_short_is_refused(refusal):
    assert "damaged or cut short" in refusal(gzip.compress(RECORDS)[:-900], "a.txt.gz")


def test_the_limit_binds_what_a_document_unpacks_to(monkeypatch, refusal):
    monkeypatch.setattr(limits, "DOCUMENT_SIZE", limits.MB)
    packed = gzip.compress(b"a" * 3 * limits.MB)
    assert "unpacks to is over the limit of 1 MB" in refusal(packed, "a.txt.gz")


@pytest.mark.parametrize("extension", [".gz", ".xz", ".bz2"])
@pytest.mark.parametrize("padding", [4, 70_000])
def test_streams_after_padding_are_read(load, extension, padding):
    stream = MODULES[extension].compress(b'{"text": "A record."}\n' * 10) + bytes(padding)
    documents, errors = load(stream * 2, "a.jsonl" + extension)
    assert (len(documents), errors) == (20, [])


@pytest.mark.parametrize("extension", MODULES)
@pytest.mark.parametrize("place", [0, 5, 12])
def test_a_later_stream_that_is_damaged_is_an_error(load, extension, place):
    # The zstd command adds a checksum, as the other formats always do.
    options = (
        {"options": {zstd.CompressionParameter.checksum_flag: 1}} if extension == ".zst" else {}
    )
    records = RECORDS[: RECORDS.index(b'{"text": "Record 10.')]
    stream = MODULES[extension].compress(records, **options)
    damaged = stream[:place] + b"\xff" * 9 + stream[place + 9 :]
    documents, errors = load(stream + damaged + stream, "a.jsonl" + extension)
    assert len(documents) >= 10 and "damaged or cut short" in errors[-1]


def test_zstd_with_a_long_window_is_read(only):
    compressor = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
    data = compressor.compress(b'{"text": "A record."}\n') + compressor.flush()
    assert only(data, "a.jsonl.zst").text == "A record."
