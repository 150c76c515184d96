#include "banks/contacts.h"

#include "base/parallel.h"

namespace thalweg {
namespace {

constexpr int intervalsPerChunk = 8;
/// Two parts of a course are separate passes once they are this many widths apart along it.
constexpr double separatePassWidths = 2;

struct Chunk {
    int course = 0;
    int first = 0;
    int end = 0;
};

bool isRibbon(const Course& course, int interval) {
    return course.stations[interval].hasOwnBanks && course.stations[interval + 1].hasOwnBanks;
}

double halfWidthOf(const Course& course, int interval) {
    return std::max(course.stations[interval].width, course.stations[interval + 1].width) / 2;
}

/// Returns a box round an interval's ribbon and the strip of land beside it.
Box rangeOf(const Course& course, int interval) {
    return course.interval(interval).bounds().grown((1 + landStripFraction) *
                                                    halfWidthOf(course, interval));
}

double extentAlong(const Course& course, int interval, Point direction) {
    const auto extent = [&](const Station& station) {
        return std::abs(dot(station.leftward, direction)) * station.width / 2;
    };
    return std::max(extent(course.stations[interval]), extent(course.stations[interval + 1]));
}

bool isTooClose(const Contact& contact) {
    return contact.link.length() < contact.extent + landStripFraction * contact.halfWidths;
}

class ContactFinder {
public:
    ContactFinder(const Courses& courses, const MappedWater& water)
        : courses_(courses), water_(water) {
        for (int number = 0; number < std::ssize(courses); ++number) {
            firstChunks_.push_back(static_cast<int>(chunks_.size()));
            const Course& course = courses[number];
            for (int first = 0; first < course.last(); first += intervalsPerChunk) {
                chunks_.push_back(
                    {number, first, std::min(first + intervalsPerChunk, course.last())});
                Box& box = boxes_.emplace_back();
                for (int interval = first; interval < chunks_.back().end; ++interval) {
                    box.add(isRibbon(course, interval) ? rangeOf(course, interval) : Box());
                }
            }
        }
        firstChunks_.push_back(static_cast<int>(chunks_.size()));
        index_ = BoxIndex(boxes_);
    }

    std::vector<Contact> contactsOf(int course) const {
        std::vector<Contact> found;
        for (int chunk = firstChunks_[course]; chunk < firstChunks_[course + 1]; ++chunk) {
            if (boxes_[chunk].empty()) {
                continue;
            }
            const std::vector<int> nearChunks = index_.touching(boxes_[chunk]);
            const std::vector<int> nearAreas = water_.touching(boxes_[chunk]);
            for (int interval = chunks_[chunk].first; interval < chunks_[chunk].end; ++interval) {
                if (isRibbon(courses_[course], interval)) {
                    addRibbonContacts({course, interval}, nearChunks, found);
                    addAreaContacts({course, interval}, nearAreas, found);
                }
            }
        }
        return found;
    }

private:
    bool isSamePass(StationRef own, StationRef other) const {
        if (own.course != other.course) {
            return false;
        }
        const Course& course = courses_[own.course];
        const auto [earlier, later] = std::minmax(own.station, other.station);
        return course.stations[later].along - course.stations[earlier + 1].along <
               separatePassWidths * (halfWidthOf(course, earlier) + halfWidthOf(course, later));
    }

    Contact between(StationRef own, StationRef other) const {
        const Course& first = courses_[own.course];
        const Course& second = courses_[other.course];
        const Segment link =
            shortestLink(first.interval(own.station), second.interval(other.station));
        const Point direction = unit(link.vector());
        return {own.station,
                other.course,
                other.station,
                link,
                extentAlong(first, own.station, direction) +
                    extentAlong(second, other.station, direction),
                halfWidthOf(first, own.station) + halfWidthOf(second, other.station)};
    }

    void addRibbonContacts(StationRef own, const std::vector<int>& nearChunks,
                           std::vector<Contact>& found) const {
        const Box box = rangeOf(courses_[own.course], own.station);
        for (const int number : nearChunks) {
            const Chunk& chunk = chunks_[number];
            const Course& other = courses_[chunk.course];
            const int end = boxes_[number].touches(box) ? chunk.end : chunk.first;
            for (int interval = chunk.first; interval < end; ++interval) {
                if (!isRibbon(other, interval) || !rangeOf(other, interval).touches(box) ||
                    isSamePass(own, {chunk.course, interval})) {
                    continue;
                }
                if (const Contact contact = between(own, {chunk.course, interval});
                    isTooClose(contact)) {
                    found.push_back(contact);
                }
            }
        }
    }

    void addAreaContacts(StationRef own, const std::vector<int>& nearAreas,
                         std::vector<Contact>& found) const {
        const Course& course = courses_[own.course];
        const double halfWidth = halfWidthOf(course, own.station);
        const Box box = rangeOf(course, own.station).grown(landStripFraction * halfWidth);
        for (const int area : nearAreas) {
            const SegmentIndex& edges = water_.areas()[area].edges;
            for (const int edge : edges.touching(box)) {
                const Segment link = shortestLink(course.interval(own.station), edges[edge]);
                const double extent = extentAlong(course, own.station, unit(link.vector()));
                const Contact contact{own.station, -1, area, link, extent, 2 * halfWidth};
                if (isTooClose(contact)) {
                    found.push_back(contact);
                }
            }
        }
    }

    const Courses& courses_;
    const MappedWater& water_;
    std::vector<Chunk> chunks_;
    std::vector<Box> boxes_;
    std::vector<int> firstChunks_;
    BoxIndex index_;
};

} // namespace

std::vector<std::vector<Contact>> findContacts(const Courses& courses, const MappedWater& water,
                                               const std::stop_token& stop) {
    const ContactFinder finder(courses, water);
    std::vector<std::vector<Contact>> contacts(courses.size());
    parallelFor(courses.size(), stop, [&](std::size_t course) {
        contacts[course] = finder.contactsOf(static_cast<int>(course));
    });
    return contacts;
}

} // namespace thalweg
