#include "panels/colour_swatch.h"

#include "look/tiling_image.h"

#include <QColorDialog>

namespace thalweg {
namespace {

/// Five decimals tell apart the darkest colours that a picker has.
ParameterValue linearOf(const QColor& colour) {
    Numbers numbers{colour.redF(), colour.greenF(), colour.blueF()};
    std::ranges::for_each(numbers,
                          [](double& value) { value = std::round(1e5 * fromSrgb(value)) / 1e5; });
    return numbers;
}

} // namespace

ColourSwatch::ColourSwatch(QString title) : title_(std::move(title)) {
    setToolTip("Pick a colour");
    connect(this, &QToolButton::clicked, this, &ColourSwatch::pick);
}

void ColourSwatch::setColour(const Numbers& colour) {
    const auto encoded = [&](int channel) {
        return static_cast<float>(std::min(toSrgb(colour.at(channel)), 1.0));
    };
    colour_ =
        colour.empty() ? QColor(Qt::gray) : QColor::fromRgbF(encoded(0), encoded(1), encoded(2));
    QPixmap picture(iconSize());
    picture.fill(colour.empty() ? QColor(Qt::transparent) : colour_);
    setIcon(picture);
    setToolButtonStyle(colour.empty() ? Qt::ToolButtonTextOnly : Qt::ToolButtonIconOnly);
    setText("…");
}

void ColourSwatch::pick() {
    auto* picker = new QColorDialog(colour_, this);
    picker->setWindowTitle(title_);
    picker->setAttribute(Qt::WA_DeleteOnClose);
    connect(picker, &QColorDialog::currentColorChanged, this,
            [this](const QColor& colour) { Q_EMIT tried(linearOf(colour)); });
    connect(picker, &QColorDialog::colorSelected, this,
            [this](const QColor& colour) { Q_EMIT chosen(linearOf(colour)); });
    connect(picker, &QDialog::rejected, this, &ColourSwatch::abandoned);
    picker->open();
}

} // namespace thalweg
