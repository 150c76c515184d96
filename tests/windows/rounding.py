"""Compares two exports, allowing for the last bits in which two systems' sines and powers differ."""

import json
import re

import numpy as np
from osgeo import gdal

gdal.UseExceptions()

NUMBER = re.compile(rb"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def are_close(first, second):
    return np.isclose(first, second, rtol=1e-6, atol=1e-4, equal_nan=True)


def texts_agree(first, second):
    """A printed number may differ by one in its last decimal place."""
    if NUMBER.split(first) != NUMBER.split(second):
        return False
    for own, other in zip(NUMBER.findall(first), NUMBER.findall(second)):
        places = max(len(each.partition(b".")[2]) for each in (own, other))
        if own != other and not (abs(float(own) - float(other)) < 1.01 * 10**-places and places > 0
                                 or are_close(float(own), float(other))):
            return False
    return True


def binaries_agree(first, second):
    """Under one byte in a hundred differs, and each of those is part of a float that hardly does."""
    if len(first) != len(second):
        return False
    places = np.flatnonzero(np.frombuffer(first, np.uint8) != np.frombuffer(second, np.uint8))
    explained = np.zeros(len(places), bool)
    for start in range(4):
        floats = [np.frombuffer((bytes(start) + each + bytes(7))[:(len(each) + 7) // 4 * 4], "<f4") for each in (first, second)]
        with np.errstate(invalid="ignore", over="ignore"):
            explained |= are_close(*(each[(places + start) // 4] for each in floats))
    return len(places) < len(first) / 100 and explained.all()


def models_agree(first, second):
    ends = [20 + int.from_bytes(each[12:16], "little") for each in (first, second)]
    return (texts_agree(first[20:ends[0]].strip(), second[20:ends[1]].strip())
            and binaries_agree(first[ends[0]:], second[ends[1]:]))


def images_agree(first, second):
    own, other = (gdal.Open(str(path)).ReadAsArray() for path in (first, second))
    if own.shape != other.shape:
        return False
    return (are_close(own, other) if own.dtype.kind == "f" else abs(own.astype(int) - other) <= 1).all()


def features_of(path):
    vectors = gdal.OpenEx(str(path))
    return "\n".join(feature.ExportToJson() for index in range(vectors.GetLayerCount())
                     for feature in vectors.GetLayer(index)).encode()


def manifest_of(path):
    return json.dumps(json.loads(path.read_bytes()) | {"hashes": None, "stamps": None}).encode()


def files_agree(first, second):
    own, other = first.read_bytes(), second.read_bytes()
    if own == other:
        return True
    if first.name == "manifest.json":
        return texts_agree(manifest_of(first), manifest_of(second))
    if first.suffix == ".gpkg":
        return texts_agree(features_of(first), features_of(second))
    if first.suffix in (".png", ".tif"):
        return images_agree(first, second)
    if first.suffix == ".glb":
        return models_agree(own, other)
    return (binaries_agree if b"\0" in own else texts_agree)(own, other)


def differences(first, second):
    """Returns the names of the files that one folder lacks, or that differ by more than rounding."""
    own, other = ({path.relative_to(folder) for path in folder.rglob("*") if path.is_file()} for folder in (first, second))
    return sorted(map(str, own ^ other | {name for name in own & other if not files_agree(first / name, second / name)}))
