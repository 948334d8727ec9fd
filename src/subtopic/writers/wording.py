"""What `check` says, in each of its languages. The text, CSV and HTML forms share it."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from subtopic.feedback.report import ClassReport, EssayReport, Finding, Kind


@dataclass(frozen=True)
class Wording:
    title: str
    overview: str  # the heading of the class's table
    caution: str
    no_findings: str
    essay: str
    paragraphs: str
    sentences: str
    notes: str
    kinds: Mapping[Kind, str]  # short labels
    # Templates for the methods below.
    totals: str
    claims: Mapping[Kind, str]
    weak: str
    strong: str
    chance: str
    quotation: str
    keywords: str
    comma: str

    def summary(self, report: ClassReport) -> str:
        """The class in two sentences."""
        return self.totals.format(
            essays=len(report.essays),
            flagged=sum(bool(essay.findings) for essay in report.essays),
            paragraphs=median([len(essay.paragraphs) for essay in report.essays] or [0]),
            two_subjects=report.count("two_subjects"),
            same_subject=report.count("same_subject"),
        )

    def columns(self) -> tuple[str, ...]:
        """The headers of the class's table."""
        return self.essay, self.paragraphs, self.sentences, *self.kinds.values()

    def row(self, essay: EssayReport) -> tuple[str | int, ...]:
        """An essay's cells under `columns`."""
        return essay.id, len(essay.paragraphs), essay.sentences, *map(essay.count, self.kinds)

    def claim(self, finding: Finding) -> str:
        """What seems to be the matter."""
        number = finding.paragraph
        return self.claims[finding.kind].format(paragraph=number, previous=number - 1)

    def sureness(self, finding: Finding) -> str:
        """How sure the claim is."""
        sign = self.strong if finding.strong else self.weak
        return self.chance.format(sign=sign, probability=finding.probability)

    def place(self, finding: Finding) -> str:
        """Where to look."""
        return self.quotation.format(sentence=finding.sentence)

    def subjects(self, finding: Finding) -> str:
        """The keywords on each side."""
        sides = finding.keywords_before, finding.keywords_after
        before, after = (self.comma.join(side) or "—" for side in sides)
        return self.keywords.format(before=before, after=after)


WORDING = {
    "en": Wording(
        title="Paragraph check",
        overview="Class overview",
        caution="These are places to read again, not errors and not a grade. The check compares "
        "wording and does not understand the essay: it misses many real problems, and "
        "points to some sound paragraphs.",
        no_findings="Nothing to point out.",
        essay="Essay",
        paragraphs="Paragraphs",
        sentences="Sentences",
        notes="Notes",
        kinds={"two_subjects": "May hold two subjects", "same_subject": "Break may be needless"},
        totals="Essays: {essays}, of which {flagged} with a place to read again. "
        "Median number of paragraphs: {paragraphs:g}. "
        "Paragraphs that may hold two subjects: {two_subjects}. "
        "Breaks with no clear change of subject: {same_subject}.",
        claims={
            "two_subjects": "Paragraph {paragraph} seems to hold two subjects.",
            "same_subject": "Paragraph {paragraph} seems to go on with the subject of "
            "paragraph {previous}.",
        },
        weak="Weak sign (about 1 in 20 ordinary places gets one)",
        strong="Strong sign (about 1 in 100 ordinary places gets one)",
        chance="{sign}. Chance that the subject changes here: {probability:.0%}.",
        quotation="At: “{sentence}”",
        keywords="Before: {before}. After: {after}.",
        comma=", ",
    ),
    "zh-Hans": Wording(
        title="作文分段检查",
        overview="全班概览",
        caution="以下只是值得再读一遍的地方，不是错误，也不是评分。程序只比较用词，并不理解文章："
        "它会漏掉不少真正的问题，也会指出一些本来恰当的段落。",
        no_findings="没有需要提示的地方。",
        essay="作文",
        paragraphs="段数",
        sentences="句数",
        notes="提示",
        kinds={"two_subjects": "一段可能有两个主题", "same_subject": "可能不必分段"},
        totals="共 {essays} 篇作文，其中 {flagged} 篇有值得再读的地方。"
        "段数的中位数是 {paragraphs:g}。可能有两个主题的段落：{two_subjects} 个；"
        "主题没有明显转换的分段：{same_subject} 处。",
        claims={
            "two_subjects": "第 {paragraph} 段似乎写了两个主题。",
            "same_subject": "第 {paragraph} 段似乎仍在写第 {previous} 段的主题。",
        },
        weak="迹象较弱（普通作文中约每 20 处出现一次）",
        strong="迹象较强（普通作文中约每 100 处出现一次）",
        chance="{sign}。此处转换主题的可能性为 {probability:.0%}。",
        quotation="位置：“{sentence}”",
        keywords="前文：{before}；后文：{after}。",
        comma="、",
    ),
    "zh-Hant": Wording(
        title="作文分段檢查",
        overview="全班概覽",
        caution="以下只是值得再讀一遍的地方，不是錯誤，也不是評分。程式只比較用詞，並不理解文章："
        "它會漏掉不少真正的問題，也會指出一些本來恰當的段落。",
        no_findings="沒有需要提示的地方。",
        essay="作文",
        paragraphs="段數",
        sentences="句數",
        notes="提示",
        kinds={"two_subjects": "一段可能有兩個主題", "same_subject": "可能不必分段"},
        totals="共 {essays} 篇作文，其中 {flagged} 篇有值得再讀的地方。"
        "段數的中位數是 {paragraphs:g}。可能有兩個主題的段落：{two_subjects} 個；"
        "主題沒有明顯轉換的分段：{same_subject} 處。",
        claims={
            "two_subjects": "第 {paragraph} 段似乎寫了兩個主題。",
            "same_subject": "第 {paragraph} 段似乎仍在寫第 {previous} 段的主題。",
        },
        weak="跡象較弱（普通作文中約每 20 處出現一次）",
        strong="跡象較強（普通作文中約每 100 處出現一次）",
        chance="{sign}。此處轉換主題的可能性為 {probability:.0%}。",
        quotation="位置：「{sentence}」",
        keywords="前文：{before}；後文：{after}。",
        comma="、",
    ),
}
