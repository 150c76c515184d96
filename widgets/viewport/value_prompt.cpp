#include "viewport/value_prompt.h"

#include "base/error.h"
#include "support/qt_text.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolTip>

namespace thalweg {

ValuePrompt::ValuePrompt(QWidget* parent)
    : QFrame(parent), title_(new QLabel), field_(new QLineEdit), unit_(new QLabel) {
    setProperty("role", "prompt");
    setAttribute(Qt::WA_NoMousePropagation);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 5, 8, 5);
    layout->addWidget(title_);
    layout->addWidget(field_);
    layout->addWidget(unit_);
    field_->setObjectName("prompt");
    field_->setFixedWidth(80);
    field_->installEventFilter(this);
    hide();
}

void ValuePrompt::ask(QPoint centre, const Parameter& parameter, const QString& value,
                      std::function<void(double)> take) {
    parameter_ = parameter;
    take_ = std::move(take);
    title_->setText(labelOf(parameter));
    unit_->setText(toQt(parameter.unit));
    field_->setText(value);
    field_->selectAll();
    adjustSize();
    const QSize room = (parentWidget()->size() - size()).expandedTo({0, 0});
    move(std::clamp(centre.x() - width() / 2, 0, room.width()),
         std::clamp(centre.y() - height() - 8, 0, room.height()));
    show();
    raise();
    field_->setFocus();
}

void ValuePrompt::finish() {
    try {
        const double value = std::get<double>(parameter_.parse(field_->text().toStdString()));
        parentWidget()->setFocus();
        take_(value);
    } catch (const Error& error) {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainTip(error.what()), this);
        field_->selectAll();
    }
}

bool ValuePrompt::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        hide();
    }
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape) {
        parentWidget()->setFocus();
        return true;
    }
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        finish();
        return true;
    }
    return false;
}

} // namespace thalweg
