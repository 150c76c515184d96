#include "panels/parameter_field.h"

#include "base/error.h"
#include "base/point.h"
#include "base/text.h"
#include "panels/colour_swatch.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

namespace thalweg {
namespace {

constexpr int sliderSteps = 1000;
constexpr double widestEvenRange = 200;

bool isLogarithmic(const Parameter& parameter) {
    return parameter.least > 0 && parameter.greatest > widestEvenRange * parameter.least;
}

bool suitsSlider(const Parameter& parameter) {
    return std::holds_alternative<double>(parameter.defaultValue) && !parameter.isWhole &&
           (isLogarithmic(parameter) || parameter.greatest - parameter.least <= widestEvenRange);
}

double valueAtStep(const Parameter& parameter, int step) {
    const double fraction = 1.0 * step / sliderSteps;
    const double value =
        isLogarithmic(parameter)
            ? parameter.least * std::pow(parameter.greatest / parameter.least, fraction)
            : mix(parameter.least, parameter.greatest, fraction);
    return std::clamp(measured(value).toDouble(), parameter.least, parameter.greatest);
}

int stepOf(const Parameter& parameter, double value) {
    const auto scaled = [&](double number) {
        return isLogarithmic(parameter) ? std::log(std::max(number, parameter.least)) : number;
    };
    const double least = scaled(parameter.least);
    return qRound(sliderSteps * (scaled(value) - least) / (scaled(parameter.greatest) - least));
}

/// It is one whole path, or nothing.
Paths typedPathsOf(const QString& text) {
    if (!text.isEmpty() && !(QFileInfo(text).isAbsolute() && QFileInfo::exists(text))) {
        throw Error("There is no file \"{}\". Type its whole path, or choose it with the button.",
                    text.toStdString());
    }
    return text.isEmpty() ? Paths() : Paths{pathOf(text)};
}

QString fileNamesOf(const Paths& paths) {
    QStringList names;
    for (const std::filesystem::path& path : paths) {
        names.append(pathText(path.filename()));
    }
    return names.join(", ");
}

} // namespace

ParameterField::ParameterField(Parameter parameter) : parameter_(std::move(parameter)) {
    (new QHBoxLayout(this))->setContentsMargins({});
    layout()->setSpacing(5);
    setToolTip(plainTip(toQt(parameter_.help)));
    if (parameter_.takesSeveral) {
        addTicks();
    } else if (parameter_.choices.empty()) {
        addText();
    } else {
        addChoices();
    }
    if (suitsSlider(parameter_)) {
        addSlider();
    }
    if (std::holds_alternative<Paths>(parameter_.defaultValue)) {
        addBrowseButton();
    }
    if (parameter_.isColour) {
        addSwatch();
    }
    focusProxy()->setObjectName(toQt(parameter_.name));
    setValue(parameter_.defaultValue);
}

void ParameterField::addChoices() {
    choices_ = makeComboBox();
    for (const std::string& choice : parameter_.choices) {
        choices_->addItem(toQt(choice));
    }
    connect(choices_, &QComboBox::activated, this,
            [this](int index) { Q_EMIT edited(parameter_.choices[index]); });
    layout()->addWidget(choices_);
    setFocusProxy(choices_);
}

void ParameterField::addTicks() {
    constexpr int columns = 2;
    const auto take = [this] {
        QStringList ticked;
        for (const QCheckBox* box : findChildren<QCheckBox*>()) {
            if (box->isChecked()) {
                ticked.append(box->objectName());
            }
        }
        Q_EMIT edited(ticked.join(',').toStdString());
    };
    auto* ticks = new QWidget;
    auto* grid = new QGridLayout(ticks);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    for (const std::string& choice : parameter_.choices) {
        auto* box = new QCheckBox(titleOf(choice));
        box->setObjectName(toQt(choice));
        connect(box, &QCheckBox::clicked, this, take);
        grid->addWidget(box, grid->count() / columns, grid->count() % columns);
    }
    layout()->addWidget(ticks);
    setFocusProxy(ticks);
}

void ParameterField::addText() {
    text_ = new QLineEdit;
    text_->installEventFilter(this);
    connect(text_, &QLineEdit::editingFinished, this, &ParameterField::takeText);
    layout()->addWidget(text_);
    setFocusProxy(text_);
    if (!parameter_.unit.empty() || suitsSlider(parameter_)) {
        QLabel* unit = plainLabel(toQt(parameter_.unit), "dim");
        unit->setWordWrap(false);
        // Short units line up. A minimum replaces the label's own, so it must fit a long one too.
        unit->setMinimumWidth(
            std::max(unit->fontMetrics().horizontalAdvance("m³/s"), unit->sizeHint().width()));
        layout()->addWidget(unit);
    }
}

void ParameterField::addSlider() {
    const QFontMetrics metrics = text_->fontMetrics();
    text_->setFixedWidth(16 + std::max(metrics.horizontalAdvance("not pinned"),
                                       metrics.horizontalAdvance(toQt(parameter_.zeroMeans))));
    slider_ = new QSlider(Qt::Horizontal);
    slider_->setRange(0, sliderSteps);
    slider_->setPageStep(sliderSteps / 50);
    slider_->setMinimumWidth(50);
    ignoreWheel(*slider_);
    slider_->setFocusPolicy(Qt::NoFocus);
    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        const double value = valueAtStep(parameter_, step);
        text_->setText(shownText_ = measured(value));
        if (slider_->isSliderDown()) {
            Q_EMIT previewed(value);
        } else {
            Q_EMIT edited(value);
        }
    });
    connect(slider_, &QSlider::sliderPressed, this, [this] { grippedStep_ = slider_->value(); });
    connect(slider_, &QSlider::sliderReleased, this, [this] {
        if (grippedStep_ != slider_->value()) {
            Q_EMIT edited(valueAtStep(parameter_, slider_->value()));
        } else {
            Q_EMIT abandoned();
        }
    });
    layout()->addWidget(slider_);
}

void ParameterField::addBrowseButton() {
    auto* browse = new QToolButton;
    browse->setText("…");
    connect(browse, &QToolButton::clicked, this, [this] {
        const QString folder = paths_.empty() ? QString() : pathText(paths_.front().parent_path());
        const QStringList files = QFileDialog::getOpenFileNames(this, "Choose files", folder);
        if (!files.empty()) {
            Q_EMIT edited(pathsOf(files));
        }
    });
    layout()->addWidget(browse);
}

void ParameterField::addSwatch() {
    swatch_ = new ColourSwatch(labelOf(parameter_));
    swatch_->setObjectName(toQt(parameter_.name) + "_swatch");
    connect(swatch_, &ColourSwatch::tried, this, &ParameterField::previewed);
    connect(swatch_, &ColourSwatch::chosen, this, &ParameterField::edited);
    connect(swatch_, &ColourSwatch::abandoned, this, &ParameterField::abandoned);
    layout()->addWidget(swatch_);
}

/// With nothing typed, undo, redo and export are the window's.
bool ParameterField::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key == nullptr) {
        return false;
    }
    if (key->type() == QEvent::KeyPress &&
        (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter)) {
        // The next key then picks a tool or a view, and is not typed here.
        text_->clearFocus();
        takeText();
        return true;
    }
    const bool isTheWindows = key->matches(QKeySequence::Undo) ||
                              key->matches(QKeySequence::Redo) ||
                              key->keyCombination() == (Qt::CTRL | Qt::Key_E);
    return key->type() == QEvent::ShortcutOverride && text_->text() == shownText_ && isTheWindows;
}

void ParameterField::takeText() {
    const QString typed = text_->text();
    if (typed == shownText_) {
        return;
    }
    // What takes the new value sets it here.
    text_->setText(shownText_);
    try {
        if (std::holds_alternative<Paths>(parameter_.defaultValue)) {
            Q_EMIT edited(typedPathsOf(typed.trimmed()));
            return;
        }
        const bool isAutomatic = typed.trimmed().isEmpty() && !parameter_.zeroMeans.empty();
        Q_EMIT edited(isAutomatic ? ParameterValue(0.0) : parameter_.parse(typed.toStdString()));
    } catch (const Error& error) {
        Q_EMIT refused(error.what());
    }
}

void ParameterField::setValue(const ParameterValue& value) {
    if (parameter_.takesSeveral) {
        const std::vector<std::string> ticked = splitAtCommas(std::get<std::string>(value));
        for (QCheckBox* box : findChildren<QCheckBox*>()) {
            box->setChecked(std::ranges::count(ticked, box->objectName().toStdString()) > 0);
        }
        return;
    }
    if (choices_ != nullptr) {
        choices_->setCurrentIndex(choices_->findText(toQt(toText(value))));
        return;
    }
    const auto* number = std::get_if<double>(&value);
    if (number != nullptr) {
        placeSlider(*number);
    }
    QString text = toQt(toText(value));
    if (const auto* paths = std::get_if<Paths>(&value)) {
        text_->setToolTip(plainTip(text));
        text = fileNamesOf(paths_ = *paths);
    } else if (number != nullptr && *number == 0 && !parameter_.zeroMeans.empty()) {
        text.clear();
    }
    const bool isList = std::holds_alternative<Numbers>(value);
    if (swatch_ != nullptr) {
        swatch_->setColour(std::get<Numbers>(value));
    }
    text_->setPlaceholderText(isList ? "automatic" : toQt(parameter_.zeroMeans));
    // What the user is typing stays.
    if (text != std::exchange(shownText_, text) || !text_->hasFocus()) {
        text_->setText(text);
        text_->setCursorPosition(0);
    }
}

void ParameterField::placeSlider(double value) {
    if (slider_ != nullptr && !slider_->isSliderDown()) {
        const QSignalBlocker blocker(slider_);
        slider_->setValue(stepOf(parameter_, value));
    }
}

void ParameterField::setEstimate(double value) {
    setBlank(measured(value));
    placeSlider(value);
}

void ParameterField::setAutomatic(const ParameterValue& value) {
    if (swatch_ != nullptr) {
        swatch_->setColour(std::get<Numbers>(value));
    } else if (shownText_.isEmpty()) {
        setEstimate(std::get<double>(value));
    }
}

void ParameterField::setBlank(const QString& placeholder) {
    if (choices_ != nullptr) {
        choices_->setCurrentIndex(-1);
        return;
    }
    if (!std::exchange(shownText_, {}).isEmpty() || !text_->hasFocus()) {
        text_->clear();
    }
    text_->setPlaceholderText(placeholder);
}

} // namespace thalweg
