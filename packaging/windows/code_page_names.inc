// GDAL for Windows has no iconv, and knows code pages only by a few spellings. dependencies.sh adds
// these lines to its lookup, so that the names in .cpg files and --encoding work as on Linux.
const struct { const char* name; int page; } names[] = {
    {"SHIFT_JIS", 932}, {"SHIFT-JIS", 932}, {"SJIS", 932}, {"EUC-JP", 20932}, {"GBK", 936}, {"GB2312", 936},
    {"GB18030", 54936}, {"EUC-KR", 949}, {"BIG5", 950}, {"TIS-620", 874}, {"KOI8-R", 20866}, {"KOI8-U", 21866},
    {"MACINTOSH", 10000}, {"LATIN1", 28591}, {"LATIN2", 28592}};
for (const auto& each : names) {
    if (EQUAL(pszEncoding, each.name)) return each.page;
}
const struct { const char* start; int page; } series[] = {
    {"CP", 0}, {"IBM", 0}, {"WINDOWS-", 0}, {"ISO-8859-", 28590}, {"ISO8859-", 28590}};
for (const auto& each : series) {
    if (STARTS_WITH_CI(pszEncoding, each.start) && atoi(pszEncoding + strlen(each.start)) > 0) {
        const int page = each.page + atoi(pszEncoding + strlen(each.start));
        return IsValidCodePage(page) ? page : -1;
    }
}
