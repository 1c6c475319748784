"""Reads each text of a JSON list of [seed, text, meaning] with PyYAML, and says where it means something else."""

import json
import sys

import yaml


def difference(found: object, meant: object) -> str | None:
    if isinstance(found, dict) and isinstance(meant, dict) and found.keys() == meant.keys():
        return next(filter(None, (difference(found[key], meant[key]) for key in meant)), None)
    if isinstance(found, list) and isinstance(meant, list) and len(found) == len(meant):
        return next(filter(None, map(difference, found, meant)), None)
    return None if type(found) is type(meant) and found == meant else f"{found!r} for {meant!r}"


alike = 0
with open(sys.argv[1], encoding="utf-8") as cases:
    for seed, text, meant in json.load(cases):
        try:
            fault = difference(yaml.safe_load(text), meant)
        except yaml.YAMLError as error:
            fault = error
        if fault:
            print(f"seed {seed}: {fault}")
        else:
            alike += 1
print(alike, "read alike")
