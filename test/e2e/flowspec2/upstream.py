"""The tests' reference: flowspec2's own CTK. Reads a JSON list of manifests on stdin, prints a list of results."""

import asyncio
import importlib
import json
import sys
from importlib.resources import files

from flowspec2.authoring import ctk
from flowspec2.authoring.ctk import load_ctk_corpus, run_ctk_corpus


def load(manifest):
    try:
        corpus = load_ctk_corpus(manifest)
    except Exception as error:
        return {"refused": f"{type(error).__name__}: {error}"[:300]}
    try:
        return {"digest": corpus.digest}
    except UnicodeEncodeError:
        return {"unhashable": True}


def run(manifest, profile=None):
    if profile:
        module, name = profile.split(":")
        profile = getattr(importlib.import_module(module), name)
        profile = profile() if callable(profile) else profile
    return asyncio.run(run_ctk_corpus(load_ctk_corpus(manifest), profile=profile)).canonical_json()


def forms(manifest):
    corpus = load_ctk_corpus(manifest)
    constants = {name: value for name, value in vars(ctk).items() if name.startswith("CTK_")}
    return [constants, corpus.to_dict(), asyncio.run(run_ctk_corpus(corpus)).to_dict()]


def locate(name):
    return str(files("flowspec2") / name)


sys.path.insert(0, "")
command, *options = sys.argv[1:]
action = {"load": load, "run": run, "forms": forms, "locate": locate}[command]
print(json.dumps([action(item, *options) for item in json.load(sys.stdin.buffer)]))
