"""Audits the forms of the other word classes, and seeded samples of phrases and of sentences."""

from collections.abc import Iterator

from clausefst.errors import BundleError, NoAnswer
from clausefst.model.bundles import TOO_LITTLE
from clausefst.model.network import Network
from clausefst.paths import with_short_paths
from clausefst.workbench.audit.findings import AuditCheck, Finding
from clausefst.workbench.audit.gaps import gap_in_forms
from clausefst.workbench.reachability.forms import FormReach
from clausefst.workbench.sampling import RoundTrips, Sampler
from clausefst.workbench.tracing.citations import cite
from clausefst.workbench.tracing.clauses import Tracer
from clausefst.workbench.tracing.traces import TracedForm

_UNREAD_SHOWN = 10


def sentence_findings(tracer: Tracer, count: int, seed: int) -> list[Finding]:
    """The shortest examples first. Each kind of phrase gets a third as many as the sentences."""
    if (network := tracer.compiled.network) is None or not tracer.grammar.vocabulary.lexicon:
        return []
    sampler = Sampler(tracer.grammar, seed)
    drawn = [
        *_in_phrases(tracer, network, sampler, count // 3),
        *_in_sentences(tracer, sampler, count),
    ]
    drawn.sort(key=lambda finding: len(finding.cause + finding.example))
    unread = [finding for finding in drawn if finding.check is AuditCheck.UNREAD]
    if more := unread[_UNREAD_SHOWN:]:
        cause = f"{len(more)} longer sentences of the {count} drawn, such as {more[0].cause}"
        unread[_UNREAD_SHOWN:] = [more[0]._replace(cause=cause)]
    others = (finding for finding in drawn if finding.check is not AuditCheck.UNREAD)
    return [*_in_forms(tracer, network), *others, *unread]


def _in_forms(tracer: Tracer, network: Network) -> Iterator[Finding]:
    """A word that no row gives a form for a cell which may be asked of it."""
    lacking: dict[str, dict[str, str]] = {}
    classes, reach = tracer.grammar.classes, FormReach(network)
    for name in tracer.compiled.classes:
        cells = sorted({slot.cell for slot in network.terminals if slot.word_class == name})
        for word in classes.lexicons[name]:
            for cell in (cell for cell in cells if word.form(cell, 0) is None):
                if not reach.is_asked(word, cell):
                    continue
                check, cause = _missing(tracer, TracedForm(word.lemma, cell, name))
                if check.is_fault:
                    example = f"{word.lemma} [{classes.cell_name(name, cell)}]"
                    lacking.setdefault(cause, {}).setdefault(word.lemma, example)
    for cause, examples in lacking.items():
        more = f" and {len(examples) - 1} more words" * (len(examples) > 1)
        yield Finding(AuditCheck.GAP, cause, next(iter(examples.values())) + more)


def _in_phrases(
    tracer: Tracer, network: Network, sampler: Sampler, count: int
) -> Iterator[Finding]:
    for number, phrase in list(enumerate(network.phrases))[1:]:
        for features in sampler.phrases(number, count):
            if not tracer.sentences.says_phrase(number, features):
                yield from _unsaid(tracer, f"{phrase.name}({features})")


def _in_sentences(tracer: Tracer, sampler: Sampler, count: int) -> Iterator[Finding]:
    grammar, round_trips = tracer.grammar, RoundTrips(tracer.grammar)
    for drawn in sampler.sentences(count):
        try:
            sentence = grammar.inflect(drawn.lemma, drawn.features)
        except BundleError as error:
            yield Finding(AuditCheck.GAP, str(error), str(drawn))
            continue
        except NoAnswer as error:
            if error.cause == TOO_LITTLE:  # its fuller bundles have sentences
                continue
            tracer.sentences.fail(tracer.words.word(drawn.lemma), drawn.features)
            yield from _unsaid(tracer, str(drawn))
            continue
        if not round_trips.reads_back(drawn, sentence):
            found = grammar.analyze(sentence)
            result = f"it reads as {' '.join(found[0][:2])}" if found else "it has no reading"
            yield Finding(AuditCheck.UNREAD, sentence, f"{drawn}; {result}")


def _unsaid(tracer: Tracer, example: str) -> Iterator[Finding]:
    """Why the latest bundle has no wording, unless a requirement refused it."""
    causes = []
    for trace in tracer.sentences.failures:
        if trace.missing:
            causes.append(_missing(tracer, trace.missing))
        elif trace.gap:
            check = AuditCheck.DECLARED_GAP if trace.gap.number else AuditCheck.GAP
            causes.append((check, with_short_paths(trace.gap.text)))
        elif trace.firings:
            causes.append((AuditCheck.GAP, cite(trace.firings[-1].branch)))
    for check, cause in sorted(causes, key=lambda each: not each[0].is_fault)[:1]:
        yield Finding(check, cause, example)


def _missing(tracer: Tracer, form: TracedForm) -> tuple[AuditCheck, str]:
    check, cause = gap_in_forms(tracer.form(form))
    return check, f"{cause} (word class {form.word_class})"
