#pragma once

#include "document/parameter.h"

#include <QToolButton>

namespace thalweg {

/// A button that shows a colour, and opens a picker for it. Its values are linear red, green and
/// blue.
class ColourSwatch : public QToolButton {
    Q_OBJECT

public:
    explicit ColourSwatch(QString title);

    /// With no numbers it is blank.
    void setColour(const Numbers& colour);

Q_SIGNALS:
    /// The picker is still open.
    void tried(const thalweg::ParameterValue& colour);
    void chosen(const thalweg::ParameterValue& colour);
    void abandoned();

private:
    void pick();

    QString title_;
    QColor colour_;
};

} // namespace thalweg
