//! `raygarden check`: the lessons' claims, a file's claims and code, and students' hand-ins.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};

use super::reports::{grid, names_a_file};
use super::{arguments, print};
use crate::document::{Document, HandIn, mark_hand_ins, marks_csv, totals};
use crate::film::files::{check_writable, has_extension, write_text};
use crate::lessons::exercise::{self, Verdict};
use crate::lessons::kit::{self, Claim, Effort, Figure, Lesson};
use crate::lessons::worksheet::{Mark, Worksheet};
use crate::text::{Language, Text};

/// What has been measured so far. Unless it is wanted as JSON, it is printed as it comes.
struct Tally<'a> {
    options: &'a arguments::Check,
    language: Language,
    records: Vec<Json>,
    passed: Vec<bool>,
    /// Each generic check counts once: with the lesson on which it fails, or else with the first.
    generic: Vec<Claim>,
    marks: Vec<Json>,
}

pub fn run(options: &arguments::Check, language: Language) -> Result<ExitCode> {
    let file = options.id.as_deref().filter(|id| names_a_file(id)).map(Path::new);
    let document = file.map(|file| Document::open(Some(file))).transpose()?;
    if options.hand_ins.is_some() || options.output.is_some() {
        return hand_ins(options, document.as_ref(), language).map(|()| ExitCode::SUCCESS);
    }
    let (records, passed, generic, marks) = Default::default();
    let mut tally = Tally { options, language, records, passed, generic, marks };
    match (&document, &options.id) {
        (Some(document), _) => tally.add_file(document)?,
        (None, Some(id)) => tally.add_lesson(&*crate::lessons::find(id)?)?,
        (None, None) => crate::lessons::all().iter().try_for_each(|lesson| tally.add_lesson(&**lesson))?,
    }
    tally.finish()
}

impl Tally<'_> {
    fn add_lesson(&mut self, lesson: &dyn Lesson) -> Result<()> {
        let (id, text) = (lesson.info().id, lesson.text(self.language));
        let mut verdicts = Vec::from_iter(kit::check(lesson, self.options.seed).into_iter().map(Verdict::from));
        self.record(id, &verdicts, &text);
        for Verdict { claim, .. } in verdicts.extract_if(.., |verdict| verdict.claim.is_generic()) {
            match self.generic.iter_mut().find(|known| known.name == claim.name) {
                None => self.generic.push(claim.case(format!("({id})"))),
                Some(known) if !claim.passed() => *known = claim.case(format!("({id})")),
                Some(_) => {}
            }
        }
        verdicts.sort_by_key(|verdict| !lesson.info().main_claims.contains(&verdict.claim.name));
        self.count(&lesson.numbered_title(self.language), &verdicts, &text)
    }

    fn add_file(&mut self, document: &Document) -> Result<()> {
        let text = self.language.text();
        document.worksheet().into_iter().try_for_each(|worksheet| self.add_lesson(worksheet))?;
        for (name, code) in document.scene.codes() {
            let mut verdicts =
                exercise::verdicts(&code.source, self.options.seed).expect("it was compiled when it was read");
            verdicts.iter_mut().for_each(|verdict| verdict.claim.case = format!("({name})"));
            self.record("code", &verdicts, &text);
            self.count(&text.with("code-of", &[("name", name)]), &verdicts, &text)?;
        }
        let mut worksheets = document.lessons.iter().filter_map(|entry| entry.lesson.downcast::<Worksheet>());
        worksheets.try_for_each(|worksheet| self.add_answers(worksheet))
    }

    fn add_answers(&mut self, worksheet: &Worksheet) -> Result<()> {
        let (id, text, seed) = (worksheet.info().id, worksheet.text(self.language), self.options.seed);
        let answered =
            Vec::from_iter(worksheet.questions().iter().enumerate().filter(|(place, _)| worksheet.is_answered(*place)));
        for &(place, question) in &answered {
            let broken = |_| vec![Claim::exactly("code_compiles", 0.0, 1.0).into()];
            let mut verdicts = worksheet.verdicts(place, Effort::full(seed)).unwrap_or_else(broken);
            let in_question = |case: &str| format!("{case} ({})", question.name).trim().to_owned();
            verdicts.iter_mut().for_each(|verdict| verdict.claim.case = in_question(&verdict.claim.case));
            self.record(id, &verdicts, &text);
            self.count(&text.with("code-of", &[("name", question.name.into())]), &verdicts, &text)?;
        }
        if answered.is_empty() {
            return Ok(());
        }
        let marks = worksheet.marks(seed, &text);
        self.marks.push(json!({ "lesson": id, "student": worksheet.student, "questions": marks_json(&marks) }));
        let row = |mark: &Mark| {
            let earned =
                mark.earned.map_or_else(|| text.get("marks-to-judge"), |points| format!("{points}/{}", mark.out_of));
            vec![mark.name.into(), earned, mark.remark.clone()]
        };
        let heading = format!("{}  {}", text.get("marks"), worksheet.student);
        if self.options.json {
            Ok(())
        } else {
            print(format!("{}\n{}\n", heading.trim_end(), grid(Vec::new(), marks.iter().map(row))))
        }
    }

    fn record(&mut self, lesson: &str, verdicts: &[Verdict], text: &Text) {
        self.records.extend(verdicts.iter().map(|verdict| {
            let claim = &verdict.claim;
            let mut record = json!({
                "lesson": lesson, "name": format!("{} {}", claim.name, claim.case).trim_end(),
                "measured": claim.measured.value, "expected": claim.expected, "passed": claim.passed(),
                "standard_error": claim.measured.error, "relation": claim.relation, "tolerance": claim.tolerance,
            });
            if let Some(finding) = verdict.finding {
                (record["finding"], record["words"]) = (finding.into(), verdict.words(text).into());
            }
            record
        }));
    }

    fn count(&mut self, title: &str, verdicts: &[Verdict], text: &Text) -> Result<()> {
        self.passed.extend(verdicts.iter().map(|verdict| verdict.claim.passed()));
        if self.options.json || verdicts.is_empty() {
            return Ok(());
        }
        let rows = verdicts.iter().map(|verdict @ Verdict { claim, finding, .. }| {
            let word = text.get(if claim.passed() { "verdict-holds" } else { "verdict-fails" });
            let mistake = finding.filter(|_| !claim.passed()).map(|_| format!("\n{}", verdict.words(text)));
            vec![
                word,
                Figure::from(claim.measured).digits(6),
                claim.expectation(),
                claim.statement(text) + &mistake.unwrap_or_default(),
            ]
        });
        let header = ["verdict", "measured", "expected", "statement"].map(|column| text.of("claims", column)).to_vec();
        print(format!("{title}\n{}\n", grid(header, rows)))
    }

    fn finish(mut self) -> Result<ExitCode> {
        let (text, generic) = (self.language.text(), Vec::from_iter(self.generic.drain(..).map(Verdict::from)));
        self.count(&text.get("claims-generic"), &generic, &text)?;
        let (passed, total) = (self.passed.iter().filter(|&&passed| passed).count(), self.passed.len());
        match self.options.json {
            true if self.marks.is_empty() => print(json!({ "claims": self.records })),
            true => print(json!({ "claims": self.records, "marks": self.marks })),
            false => {
                print(text.with("claims-summary", &[("passed", passed.to_string()), ("total", total.to_string())]))
            }
        }?;
        Ok(ExitCode::from(u8::from(passed < total)))
    }
}

fn marks_json(marks: &[Mark]) -> Json {
    let record = |Mark { name, answer, out_of, earned, remark }: &Mark| json!({ "name": name, "points": earned, "out_of": out_of, "answer": answer, "remark": remark });
    marks.iter().map(record).collect()
}

/// `document` is the teacher's, unless a built-in lesson is named.
fn hand_ins(options: &arguments::Check, document: Option<&Document>, language: Language) -> Result<()> {
    let named =
        options.id.as_deref().context("name the worksheet first, as in `check sheet.toml --hand-ins folder`")?;
    let path = options.hand_ins.as_deref().context("name the students' files too, with --hand-ins")?;
    let built_in = document.is_none().then(|| crate::lessons::find(named)).transpose()?;
    let worksheet = document.and_then(Document::worksheet).or(built_in.as_deref().and_then(<dyn Lesson>::downcast));
    let worksheet = worksheet.with_context(|| format!("{named} has no worksheet to mark against"))?;
    if let Some(output) = &options.output {
        ensure!(has_extension(output, "csv"), "{}: the name of a table must end in .csv", output.display());
        check_writable(output)?;
    }
    let (text, own) =
        (worksheet.text(language), Vec::from_iter([Path::new(named)].into_iter().chain(options.output.as_deref())));
    let own =
        Vec::from_iter(own.into_iter().chain(document.into_iter().flat_map(|document| document.scene.assets.paths())));
    let hand_ins = mark_hand_ins(worksheet, path, &own, options.seed, &text)?;
    options.output.iter().try_for_each(|output| write_text(output, &marks_csv(worksheet, &hand_ins)))?;
    if options.json {
        let record = |HandIn { file, marked }: &HandIn| match marked {
            Ok((student, marks)) => {
                json!({ "file": file, "student": student, "points": totals(marks).0, "questions": marks_json(marks) })
            }
            Err(problem) => json!({ "file": file, "problem": problem }),
        };
        return print(json!({ "hand_ins": Json::from_iter(hand_ins.iter().map(record)) }));
    }
    // A student's name must not steer the teacher's terminal.
    let plain = |words: &str| words.lines().next().unwrap_or_default().replace(char::is_control, " ");
    let row = |HandIn { file, marked }: &HandIn| match marked {
        Ok((student, marks)) => {
            let (earned, out_of, to_judge) = totals(marks);
            let remark = (to_judge > 0).then(|| format!("{to_judge} {}", text.get("marks-to-judge")));
            vec![plain(file), plain(student), format!("{earned}/{out_of}"), remark.unwrap_or_default()]
        }
        Err(problem) => vec![plain(file), String::new(), "—".into(), plain(problem)],
    };
    print(grid(Vec::new(), hand_ins.iter().map(row)))
}
