#pragma once

#include "project/items.h"

#include <QString>

namespace thalweg {

/// One line of the outliner, which stands for some items.
struct OutlineRow {
    QString title;
    QString detail;
    Items items;
    Toggles toggles; ///< Each is on if it is on for all the items.
    bool isGroup = false;
    bool canHide = true;
    std::vector<OutlineRow> children;
};

/// The groups of rivers, lakes, structures, rocks and layers, with the rows whose titles hold some
/// text. A group lists only its first few hundred rows, but stands for them all.
std::vector<OutlineRow> outlineOf(const Document& document, const QString& search);

} // namespace thalweg
