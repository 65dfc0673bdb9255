"""`lecturecode grade`: add submissions to the class, and grade the whole class."""

from pathlib import Path

from lecturecode._tooling.errors import CommandError
from lecturecode._tooling.locks import alone
from lecturecode.grading.gradebook.gradebook import Gradebook
from lecturecode.grading.gradebook.stored import (
    check_class,
    load_gradebook,
    open_gradebook,
    store_gradebook,
)
from lecturecode.grading.master.read import read_master
from lecturecode.grading.model import Limits, Master
from lecturecode.grading.record.format1.sheet import format1_state
from lecturecode.grading.record.intake import admit, receive
from lecturecode.grading.record.publish import publish
from lecturecode.grading.record.questions import describe
from lecturecode.grading.record.record import STORE, Record, opened
from lecturecode.grading.record.same_student import Arrival
from lecturecode.grading.record.sheet.read import read_sheet
from lecturecode.grading.run.batch import Report, run_batch
from lecturecode.grading.run.walls.readable import beside_master
from lecturecode.grading.submissions.find import (
    Submission,
    described,
    find_submissions,
)
from lecturecode.grading.submissions.screen import screened


def grade(
    path: Path,
    source: Path,
    output: Path,
    limits: Limits,
    jobs: int | None,
    *,
    export: Path | None = None,
    column: str | None = None,
    unconfined: bool = False,
) -> None:
    if output.resolve() == source.resolve():
        raise CommandError("--output must not be the folder of submissions itself.")
    master = read_master(path)
    gradebook = open_gradebook(export, column, master.name, output)
    submissions = find_submissions(
        source,
        stems={master.name, path.stem, "Untitled"},
        handed_out=master.files,
        skip=[output, export] if export else [output],
    )
    if gradebook:
        check_class(gradebook, submissions)
    submissions = screened(master, submissions)
    print(described(submissions))
    if export and output.resolve() in export.resolve().parents:
        print(f"{export} has other grades. Move it out before you pass {output} on.")
    # The record has a lock of its own, so marking goes on.
    with alone(output / STORE / "grade.lock", other=f"`lecturecode grade` on {output}"):
        with opened(output) as record:
            _check_assignment(record, master)
        arrivals = [receive(record, submission, source) for submission in submissions]
        # A rehearsal, unsaved: a mistyped mark should not wait for the batch.
        with opened(output) as record:
            _update(record, master, arrivals, {}, gradebook)
            reports = _reports(record)
            read_sheet(record)
            if gradebook:
                store_gradebook(gradebook, output)
        try:
            run_batch(
                master,
                list(reports.values()),
                output / STORE,
                limits,
                jobs,
                "none" if unconfined else "kernel",
                [*beside_master(path, master), source, output, export or output],
            )
        except KeyboardInterrupt:
            if any(report.grade and not report.reused for report in reports.values()):
                _write(master, arrivals, reports, output)
            print("Finished grades are kept. Run the same command to grade the rest.")
            raise
        _write(master, arrivals, reports, output)


def _check_assignment(record: Record, master: Master) -> None:
    name = record.roster.assignment or format1_state(record).get("assignment")
    if name not in (None, master.name):
        raise CommandError(
            f"{record.output} holds the grades of {name}, not {master.name}. "
            "Choose another --output."
        )


def _reports(record: Record) -> dict[str, Report]:
    """One for each file on record, so that a mended test reaches late work too."""
    return {
        attempt.digest: Report(Submission(student.label, attempt.file, copy.read_bytes))
        for student in record.roster.students.values()
        for attempt in student.attempts
        if (copy := record.notebook(attempt.digest)).exists()
    }


def _update(
    record: Record,
    master: Master,
    arrivals: list[Arrival],
    reports: dict[str, Report],
    gradebook: Gradebook | None = None,
) -> list[Report | None]:
    """Put the questions, the files and their results into the roster."""
    record.roster.assignment = master.name
    record.roster.ask([describe(master, question) for question in master.questions])
    gradebook = gradebook or load_gradebook(record.output)
    admit(record, arrivals, gradebook.people if gradebook else None)
    attempts = [a for s in record.roster.students.values() for a in s.attempts]
    for attempt in attempts:
        if report := reports.get(attempt.digest):
            result = report.grade
            attempt.flag, attempt.answers = report.flag, report.answers
            attempt.points = result.points if result else None
            attempt.notes = result.notes if result else {}
            attempt.attempted = result.attempted if result else True
    return [reports.get(attempt.digest) for attempt in attempts]


def _write(
    master: Master, arrivals: list[Arrival], reports: dict[str, Report], output: Path
) -> None:
    # The record is read anew: markers may have saved while the batch ran.
    with opened(output) as record:
        files = _update(record, master, arrivals, reports)
        told = publish(record)
    reused = [report.reused for report in files if report and report.grade]
    print(
        f"Graded {len(reused)} of {len(files)} files "
        f"({sum(reused)} unchanged since last time)."
    )
    print(*told, sep="\n")
