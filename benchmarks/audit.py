"""The audit in docs/evaluation.md, as Markdown tables. Run `python benchmarks/audit.py [REPORT.html]`."""

import sys

from queries import print_markdown, scratch, shared_set

from namesakes.resolver.concordance import Estimate


def shown(found: Estimate | None) -> str:
    return f"{found.mean:.2%} ({found.low:.1%} to {found.high:.1%})" if found else ""


folder = shared_set("pubmed-nih-neuro")
nih = [folder / "projects.csv.gz", folder / "publnk.csv"]
audits = {}
with scratch() as namesakes:
    namesakes.load(folder / "documents.jsonl.gz")
    for method in ("exact-name", "collective"):
        namesakes.resolve(method)
        audits[method] = namesakes.audit(nih=nih, report=next(iter(sys.argv[1:]), None))

steps = audits["collective"].steps
print_markdown(
    ["step", "people", "articles"], [[s["step"], s["people"], s.get("articles", "")] for s in steps]
)
print()
print_markdown(
    ["method", "who counts", "precision", "recall", "mis-integrated ids", "mis-separated people"],
    [
        [
            f"`{method}`",
            group.name,
            shown(group.precision),
            shown(group.recall),
            f"{audit.matches.mis_integrated} of {group.precision.count}",
            f"{audit.matches.mis_separated} of {group.recall.count}",
        ]
        for method, audit in audits.items()
        for group in audit.groups["overall"]
    ],
)
