#include "support/qt_text.h"

#include <QLabel>

#include <QRegularExpression>
#include <algorithm>

namespace thalweg {

std::vector<std::filesystem::path> pathsOf(const QStringList& texts) {
    std::vector<std::filesystem::path> paths(texts.size());
    std::ranges::transform(texts, paths.begin(), pathOf);
    return paths;
}

QString measured(double value, const QString& unit) {
    const double magnitude = value == 0 ? 2 : std::floor(std::log10(std::abs(value)));
    QString number =
        QString::number(value, 'f', static_cast<int>(std::clamp(2 - magnitude, 0.0, 6.0)));
    while (number.contains('.') && (number.endsWith('0') || number.endsWith('.'))) {
        number.chop(1);
    }
    return unit.isEmpty() ? number : number + ' ' + unit;
}

QString titleOf(std::string_view name) {
    const QString words = toQt(name).replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

QString labelOf(const Parameter& parameter) {
    return parameter.label.empty() ? titleOf(parameter.name) : toQt(parameter.label);
}

QString plainHelp(std::string_view help) {
    return toQt(help).remove('`');
}

QString inFormTerms(QString message) {
    static const std::vector<std::pair<const char*, const char*>> fields{
        {"--layer", "Layers"},
        {"--crs", "CRS"},
        {"--clip", "Region"},
        {"--decimal-mark", "Decimal mark"},
        {"--direction", "Direction"},
        {"--discharge-field", "Discharge"},
        {"--width-field", "Width"},
        {"--width-unit", "Width"},
        {"--inlet", "Inlets"},
        {"--outlet", "Outlets"},
        {"--dem-size", "Terrain width"},
        {"--dem-height", "Black to white"},
        {"--dem-unit", "Height unit"},
        {"--dem-encoding", "Height encoding"},
        {"--encoding", "Code page"},
        {"--dem", "Terrain"}};
    // Where the editor has a handier way than a field, the whole phrase is replaced.
    static const std::vector<std::pair<QRegularExpression, QString>> phrases{
        {QRegularExpression("with --clip( WEST SOUTH EAST NORTH)?"),
         "by dragging a box on the import's map"},
        {QRegularExpression("Check --clip, .* degrees"), "Drag another box, or import everything"},
        {QRegularExpression("Give --discharge-field or pin a discharge to set it"),
         "Use the Flow tool to set it"},
        {QRegularExpression("Give (--[a-z-]+) (none|as-drawn)"), "Set \\1 to “\\2”"},
        {QRegularExpression("give (--[a-z-]+) none"), "set \\1 to “none”"},
        {QRegularExpression("“as-drawn”"), "“as drawn”"},
        {QRegularExpression("Give (--[a-z-]+)"), "Fill in \\1"},
        {QRegularExpression("Set the origin near"),
         "With File ▸ Set the origin, put the origin near"}};
    for (const auto& [pattern, wording] : phrases) {
        message.replace(pattern, wording);
    }
    for (const auto& [flag, field] : fields) {
        message.replace(flag, QString("the import setting “%1”").arg(field));
    }
    return message.replace("--pixel-size", "a pixel size of").replace("--extent", "extent");
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setProperty("role", role);
    return label;
}

QString plainTip(const QString& text) {
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

} // namespace thalweg
