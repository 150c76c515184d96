#pragma once

#include "base/point.h"

#include <QPointF>
#include <QStringList>

#include "document/parameter.h"

#include <filesystem>
#include <string_view>

class QLabel;

namespace thalweg {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

inline QString pathText(std::filesystem::path path) {
    return QString::fromStdU16String(path.make_preferred().u16string());
}

inline std::filesystem::path pathOf(const QString& text) {
    return text.toStdU16String();
}

std::vector<std::filesystem::path> pathsOf(const QStringList& texts);

inline QPointF toQt(Point point) {
    return {point.x, point.y};
}

inline Point fromQt(QPointF point) {
    return {point.x(), point.y()};
}

/// To three significant digits, with no exponent: "0.0412 m", "1250 m³/s".
QString measured(double value, const QString& unit = {});

/// "pixel_size" as "Pixel size".
QString titleOf(std::string_view name);

/// Its label, or else its name as a title.
QString labelOf(const Parameter& parameter);

/// A node type's help, less the backticks that it has for the manual.
QString plainHelp(std::string_view help);

/// The core's messages name flags of the command line. This names the dialogs' fields instead.
QString inFormTerms(QString message);

/// A label that wraps, and never takes its text for markup.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// A tooltip that wraps, and shows markup as text.
QString plainTip(const QString& text);

} // namespace thalweg
