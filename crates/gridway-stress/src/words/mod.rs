//! A report's sentences, in English and in Korean.

/// The first text in English, the second in Korean. Both may name variables, as in `format!`.
macro_rules! say {
    ($lang:expr, $english:literal, $korean:literal $(,)?) => {
        match $lang {
            $crate::Lang::English => format!($english),
            $crate::Lang::Korean => format!($korean),
        }
    };
}

mod drawing;
mod failure;
mod hint;

pub(crate) use hint::named_rules;

use crate::{Caveat, Counterexample, Error, Report, Size};
use failure::{block, megabytes};

/// The language of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    English,
    Korean,
}

impl Lang {
    /// That of a locale such as `ko-KR` or `ko_KR.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        match locale.split(['-', '_', '.']).next() {
            Some("ko") => Self::Korean,
            _ => Self::English,
        }
    }

    pub fn saved_in(self, path: &str) -> String {
        let path = gridway_io::printable(path);
        say!(
            self,
            "The input is saved in {path}",
            "입력을 저장한 파일: {path}"
        )
    }
}

/// A report, with what only a front knows.
pub struct Wording<'a> {
    pub report: &'a Report,
    pub lang: Lang,
    /// The right route through the counterexample, if there is one to draw.
    pub drawing: &'a str,
    /// The file that holds the counterexample.
    pub saved: Option<&'a str>,
    /// The command that gives the same result again.
    pub repeat: Option<&'a str>,
}

impl Wording<'_> {
    /// The whole report, but for its caveats. Nothing in it can steer a terminal.
    pub fn text(&self) -> String {
        match &self.report.counterexample {
            Some(found) => self.failure(found),
            None => self.pass(),
        }
    }

    fn failure(&self, found: &Counterexample) -> String {
        let (lang, failure) = (self.lang, &found.failure);
        let mut text = failure.headline(lang) + "\n";
        if let Some(hint) = &found.hint {
            let hint = failure::shown(&hint.sentence(lang));
            text += &say!(lang, "Hint: {hint}\n", "힌트: {hint}\n");
        }
        if let Some((family, size)) = found.origin {
            let (count, inputs) = self.passed();
            text += &say!(
                lang,
                "Found after {inputs} that passed, on a {size} grid of the family `{family}`.\n",
                "입력 {count}개를 통과한 뒤, `{family}` 유형의 {size} 격자에서 찾았습니다.\n",
            );
        }
        if found.cut_short {
            text += &say!(
                lang,
                "Shrinking ran out of time, so a smaller input may fail too.\n",
                "반례를 줄이다가 시간이 다 되었습니다. 더 작은 반례가 있을 수 있습니다.\n",
            );
        }
        if self.report.fails_sample && found.hint.is_some() {
            text += &say!(
                lang,
                "The program fails even the sample.\n",
                "예제부터 틀립니다.\n"
            );
        } else if self.report.fails_sample {
            text += &say!(
                lang,
                "The program fails even the sample, so suspect the set-up first: is this the right \
                 problem and the right file, and does it read the input and print only the answer?\n",
                "예제부터 틀립니다. 풀이보다 실행 환경을 먼저 살펴보세요. 문제와 파일을 맞게 골랐는지, \
                 입력을 제대로 읽고 답만 출력하는지 확인해 보세요.\n",
            );
        }
        let sizes: Vec<String> = found.sizes.iter().map(Size::to_string).collect();
        let title = match sizes.join(", ") {
            sizes if sizes.is_empty() => say!(lang, "Input (the sample)", "입력 (예제)"),
            sizes => say!(lang, "Input ({sizes})", "입력 ({sizes})"),
        };
        text += &block(&title, &failure.input, lang);
        text += &block(&say!(lang, "Right answer", "정답"), &failure.expected, lang);
        text += &failure.outputs(&say!(lang, "Your answer", "내 출력"), lang);
        text.push('\n');
        if !self.drawing.is_empty() {
            text += &(say!(lang, "Right route:\n", "정답 경로:\n") + self.drawing + "\n");
        }
        if let Some(path) = self.saved {
            text += &(lang.saved_in(path) + "\n");
        }
        if let Some(command) = self.repeat.map(gridway_io::printable) {
            text += &say!(
                lang,
                "To repeat this run: {command}\n",
                "같은 결과를 다시 보려면: {command}\n"
            );
        }
        text
    }

    fn pass(&self) -> String {
        let (lang, Report { passed, limits, .. }) = (self.lang, self.report);
        let mut families: Vec<(&str, usize)> = Vec::new();
        for name in passed.iter().map(|tried| tried.family.name()) {
            match families.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => families.push((name, 1)),
            }
        }
        let share =
            |&(name, count): &(&str, usize)| say!(lang, "{count} {name}", "{name} {count}개");
        let families = families.iter().map(share).collect::<Vec<_>>().join(", ");
        let sizes = || passed.iter().map(|tried| tried.size);
        let [least, most] = [
            sizes().min_by_key(|size| size.cells()),
            sizes().max_by_key(|size| size.cells()),
        ]
        .map(|size| size.map(|size| size.to_string()).unwrap_or_default());
        let ((count, inputs), usage) = (self.passed(), self.report.usage());
        let (time, time_limit) = (usage.time.as_secs_f64(), limits.time.as_secs_f64());
        let (memory, memory_limit) = (megabytes(usage.memory).ceil(), megabytes(limits.memory));
        let memory = match usage.memory {
            0 => say!(
                lang,
                "Memory was not measured; the limit is {memory_limit} MB.",
                "메모리는 재지 못했습니다(제한 {memory_limit} MB).",
            ),
            _ => say!(
                lang,
                "The most memory was {memory} MB of {memory_limit} MB.",
                "메모리는 최대 {memory} MB(제한 {memory_limit} MB)를 썼습니다.",
            ),
        };
        say!(
            lang,
            "No failure found in {inputs}, from {least} to {most}.\n\
             Tried: {families}.\n\
             The slowest run took {time:.3} s of {time_limit} s. {memory}\n\
             This is no proof that the program is right. Try more --seconds, or another --seed.\n",
            "{least}부터 {most}까지 입력 {count}개를 넣어 보았지만 반례를 찾지 못했습니다.\n\
             넣어 본 유형: {families}.\n\
             가장 느린 실행은 {time:.3}초(제한 {time_limit}초)였습니다. {memory}\n\
             그렇다고 정답이 보장되지는 않습니다. --seconds를 늘리거나 --seed를 바꿔 보세요.\n",
        )
    }

    /// How many inputs passed, as a number and in English.
    fn passed(&self) -> (usize, String) {
        let count = self.report.passed.len();
        (count, gridway_io::counted(count, "input"))
    }
}

impl Caveat {
    pub fn sentence(&self, lang: Lang) -> String {
        match self {
            Self::Unsolved(count, Error::ReferenceFails(failure)) => {
                let reason = failure.reason(lang);
                say!(
                    lang,
                    "left out {count} of the inputs, and any larger, since the second program failed \
                     there: {reason}",
                    "비교용 프로그램이 풀지 못한 입력 {count}개와 그보다 큰 입력은 건너뛰었습니다: {reason}",
                )
            }
            Self::Unsolved(count, first) => say!(
                lang,
                "left out {count} of the inputs, as too much to solve: {first}",
                "정답을 구하기에 너무 큰 입력 {count}개는 건너뛰었습니다: {first}",
            ),
            Self::Slowed(size) => say!(
                lang,
                "it timed out on a {size} grid under CPython, so only small inputs followed. That \
                 is not held against it, as PyPy may be used here: install pypy3 to test its speed",
                "CPython에서는 {size} 격자에서 시간이 초과되어 그 뒤로는 작은 입력만 넣었습니다. PyPy로 \
                 제출할 수 있는 문제라 오답으로 치지 않았습니다. 속도까지 확인하려면 pypy3를 설치하세요",
            ),
            Self::InputFile => say!(
                lang,
                "the program reads input.txt, which the judge does not have; read standard input \
                 before you submit it",
                "프로그램이 input.txt를 읽고 있습니다. 채점 서버에는 이 파일이 없으니, 제출하기 전에 \
                 표준 입력을 읽도록 고치세요",
            ),
            Self::VisualStudio => say!(
                lang,
                "only Visual Studio has scanf_s and freopen_s; a judge that uses GCC will not \
                 compile them, so submit scanf",
                "scanf_s와 freopen_s는 Visual Studio에만 있습니다. GCC를 쓰는 채점 서버에서는 컴파일 \
                 에러가 나니 scanf로 바꿔서 제출하세요",
            ),
        }
    }
}
