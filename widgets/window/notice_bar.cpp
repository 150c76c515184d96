#include "window/notice_bar.h"

#include "project/wiring.h"
#include "support/qt_text.h"
#include "window/exchange.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace thalweg {

QWidget* makeNoticeBar(Session& session, Exchange& exchange) {
    auto* bar = new QFrame;
    bar->setProperty("role", "banner");
    QLabel* notice = plainLabel();
    notice->setObjectName("notice");
    auto* locate = new QPushButton("Locate…");
    locate->setObjectName("locate");
    auto* layout = new QHBoxLayout(bar);
    layout->addWidget(notice, 1);
    layout->addWidget(locate);
    bar->hide();

    QObject::connect(locate, &QPushButton::clicked, [&exchange] { exchange.locateDem(); });
    QObject::connect(&session, &Session::newsArrived, bar, [=, &session] {
        // The view must keep its size during a drag.
        if (session.isPreviewing()) {
            return;
        }
        const auto frame = session.frame();
        const bool isWhole = !frame->world || frame->world->error.empty();
        const QString error = toQt(isWhole ? frame->error : frame->world->error);
        const Paths missing = error.isEmpty() ? Paths() : missingDemOf(session.document()).files;
        notice->setText(missing.empty() ? error
                                        : QString("The terrain is no longer at %1. The rivers are "
                                                  "shown without it.")
                                              .arg(pathText(missing.front())));
        locate->setVisible(!missing.empty());
        bar->setVisible(!error.isEmpty());
    });
    return bar;
}

} // namespace thalweg
