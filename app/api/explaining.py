"""Why two mentions are one person, or two."""

from typing import TYPE_CHECKING

import neo4j

from namesakes.api.session import Session

if TYPE_CHECKING:
    from namesakes.resolver.reasons import Reason


class Explaining(Session):
    def why(self, a: str, b: str) -> "Reason":
        """For two mentions' ids. A pair that no run came near to joining is weighed now, over the corpus."""
        from namesakes.resolver import reasons
        from namesakes.resolver.decisions import Said

        with self._reading():
            case = reasons.Case.read(self.graph, a, b)
            if len(set(case.people)) == 1:
                return reasons.joined(case)
            with self.graph.transaction(neo4j.READ_ACCESS) as transaction:
                said = Said.around(transaction, case.mentions)
            curated = said.parts(*([row["id"] for row in case.side(id)] for id in (a, b)))
            return reasons.apart(case, curated, lambda: self._weigh(a, b))

    def _weigh(self, a: str, b: str) -> tuple[float, str]:
        import pandas as pd

        from namesakes.pipeline import last_choice
        from namesakes.resolver.methods.collective import weigh
        from namesakes.resolver.settings import Resolving

        with self._pipeline() as pipeline:
            last, stored = last_choice(pipeline.mark, Resolving), pipeline.stored
            scene = pipeline.scene(last if last.method == Resolving.method else Resolving())
            ids, person = stored.corpus.mentions["id"], stored.people()["person"]
            people = pd.factorize(person.mask(person == "", ids))[0]
            return weigh(scene, people, *pd.Index(ids).get_indexer([a, b]))
