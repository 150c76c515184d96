#include "panels/frame_scrubber.h"

#include "document/simulation_cache.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QSlider>

namespace thalweg {

FrameScrubber::FrameScrubber(Session& session)
    : session_(session), slider_(new QSlider(Qt::Horizontal)), hold_(new QCheckBox) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(slider_, 1);
    row->addWidget(hold_);
    slider_->setObjectName("frames");
    slider_->setToolTip(plainTip("Drag through the kept frames."));
    hold_->setObjectName("hold");
    hold_->setToolTip(plainTip("Shows this frame alone. Clear it to play them all."));
    ignoreWheel(*slider_);

    connect(slider_, &QSlider::valueChanged, this, [this] { hold(true); });
    connect(hold_, &QCheckBox::clicked, this, &FrameScrubber::hold);
    for (const auto signal :
         {&Session::selectionChanged, &Session::documentChanged, &Session::heldFrameChanged}) {
        connect(&session, signal, this, &FrameScrubber::refresh);
    }
    refresh();
}

void FrameScrubber::hold(bool isHeld) {
    session_.holdFrame(
        isHeld ? std::optional(HeldFrame{session_.selection().node, slider_->value() - 1})
               : std::nullopt);
}

void FrameScrubber::refresh() {
    const Node* node = session_.selectedNode();
    const int count = node != nullptr && node->run ? static_cast<int>(node->run->frames.size()) : 0;
    setHidden(count == 0);
    const QSignalBlocker quiet(slider_);
    slider_->setRange(1, std::max(count, 1));
    hold_->setText(QString("Pause on frame %1 of %2").arg(slider_->value()).arg(count));
    hold_->setChecked(session_.heldFrame().has_value());
}

} // namespace thalweg
