#include "project/export/elf.h"

#include <elf.h>
#include <string.h>

#define MAX_SEGMENTS 64
#define MAX_ALIGNMENT ((uint64_t)1 << 21)

// Headers are copied out, since nothing says that the file has them aligned.
typedef struct Elf {
    const TarnBuffer *file;
    Elf64_Ehdr header;
    Elf64_Phdr segments[MAX_SEGMENTS];
} Elf;

typedef struct Span {
    uint64_t offset;
    uint64_t size;
} Span;

static bool fits(const TarnBuffer *file, uint64_t offset, uint64_t size) {
    return offset <= file->size && size <= file->size - offset;
}

static bool damaged(TarnError *error) {
    return tarn_fail(error, "the file is damaged, or is no 64-bit Linux program or library");
}

static bool read_headers(const TarnBuffer *file, Elf *elf, TarnError *error) {
    *elf = (Elf){.file = file};
    if (!fits(file, 0, sizeof(Elf64_Ehdr))) {
        return damaged(error);
    }
    memcpy(&elf->header, file->data, sizeof(Elf64_Ehdr));
    const Elf64_Ehdr *header = &elf->header;
    size_t table_size = header->e_phnum * sizeof(Elf64_Phdr);
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ident[EI_CLASS] != ELFCLASS64 ||
        header->e_ident[EI_DATA] != ELFDATA2LSB || header->e_phentsize != sizeof(Elf64_Phdr) ||
        header->e_phnum > MAX_SEGMENTS || !fits(file, header->e_phoff, table_size)) {
        return damaged(error);
    }
    memcpy(elf->segments, file->data + header->e_phoff, table_size);
    for (uint32_t index = 0; index < header->e_phnum; index++) {
        const Elf64_Phdr *segment = &elf->segments[index];
        if (!fits(file, segment->p_offset, segment->p_filesz) || segment->p_align > MAX_ALIGNMENT) {
            return damaged(error);
        }
    }
    return true;
}

typedef struct Dynamic {
    const TarnBuffer *file;
    Span entries;
    Span strings;
} Dynamic;

// DT_NULL past the end.
static Elf64_Dyn dynamic_entry(const Dynamic *dynamic, uint64_t index) {
    Elf64_Dyn entry = {0};
    if (index < dynamic->entries.size / sizeof(entry)) {
        memcpy(&entry, dynamic->file->data + dynamic->entries.offset + index * sizeof(entry), sizeof(entry));
    }
    return entry;
}

static uint64_t dynamic_value(const Dynamic *dynamic, Elf64_Sxword tag) {
    for (uint64_t index = 0;; index++) {
        Elf64_Dyn entry = dynamic_entry(dynamic, index);
        if (entry.d_tag == tag || entry.d_tag == DT_NULL) {
            return entry.d_tag == tag ? entry.d_un.d_val : 0;
        }
    }
}

// NULL unless it lies whole in the string table.
static char *dynamic_string(const Dynamic *dynamic, uint64_t offset) {
    if (offset >= dynamic->strings.size) {
        return NULL;
    }
    char *text = dynamic->file->data + dynamic->strings.offset + offset;
    return memchr(text, '\0', dynamic->strings.size - offset) ? text : NULL;
}

static bool read_dynamic(const TarnBuffer *file, Dynamic *dynamic, TarnError *error) {
    Elf elf;
    *dynamic = (Dynamic){.file = file};
    if (!read_headers(file, &elf, error)) {
        return false;
    }
    for (uint32_t index = 0; index < elf.header.e_phnum; index++) {
        if (elf.segments[index].p_type == PT_DYNAMIC) {
            dynamic->entries = (Span){elf.segments[index].p_offset, elf.segments[index].p_filesz};
        }
    }
    uint64_t address = dynamic_value(dynamic, DT_STRTAB);
    for (uint32_t index = 0; index < elf.header.e_phnum; index++) {
        const Elf64_Phdr *segment = &elf.segments[index];
        if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz) {
            dynamic->strings = (Span){segment->p_offset + address - segment->p_vaddr, dynamic_value(dynamic, DT_STRSZ)};
        }
    }
    return fits(file, dynamic->strings.offset, dynamic->strings.size) || damaged(error);
}

static bool is_search_path(Elf64_Dyn entry) {
    return entry.d_tag == DT_RPATH || entry.d_tag == DT_RUNPATH;
}

bool tarn_elf_read_needs(TarnArena *arena, const TarnBuffer *file, TarnElfNeeds *needs, TarnError *error) {
    Dynamic dynamic;
    if (!read_dynamic(file, &dynamic, error)) {
        return false;
    }
    *needs = (TarnElfNeeds){
        .libraries = TARN_ARENA_NEW(arena, const char *, dynamic.entries.size / sizeof(Elf64_Dyn) + 1),
        .search_path = "",
    };
    Elf64_Dyn entry;
    for (uint64_t index = 0; (entry = dynamic_entry(&dynamic, index)).d_tag != DT_NULL; index++) {
        if (entry.d_tag != DT_NEEDED && !is_search_path(entry)) {
            continue;
        }
        const char *text = dynamic_string(&dynamic, entry.d_un.d_val);
        if (!text) {
            return damaged(error);
        }
        const char **slot = entry.d_tag == DT_NEEDED ? &needs->libraries[needs->count++] : &needs->search_path;
        *slot = tarn_arena_text(arena, text);
    }
    return true;
}

bool tarn_elf_set_search_path(TarnBuffer *file, const char *search_path, TarnError *error) {
    Dynamic dynamic;
    if (!read_dynamic(file, &dynamic, error)) {
        return false;
    }
    Elf64_Dyn entry;
    for (uint64_t index = 0; (entry = dynamic_entry(&dynamic, index)).d_tag != DT_NULL; index++) {
        if (!is_search_path(entry)) {
            continue;
        }
        char *text = dynamic_string(&dynamic, entry.d_un.d_val);
        if (!text) {
            return damaged(error);
        }
        if (strlen(text) < strlen(search_path)) {
            return tarn_fail(error, "its library search path \"%s\" has no room for \"%s\"", text, search_path);
        }
        // The zeros that this pads with erase the old folders' names.
        strncpy(text, search_path, strlen(text));
    }
    return true;
}

// Where the loaded parts of a file move to. Tools that edit a library put new segments after its debug information, so
// cutting off the file's end is not enough.
typedef struct Layout {
    Span kept[MAX_SEGMENTS + 2]; // in order, and apart
    uint64_t shifts[MAX_SEGMENTS + 2];
    uint32_t count;
} Layout;

static void keep(Layout *layout, Span span) {
    uint32_t position = layout->count++;
    for (; position > 0 && layout->kept[position - 1].offset > span.offset; position--) {
        layout->kept[position] = layout->kept[position - 1];
    }
    layout->kept[position] = span;
}

// A segment's offset must stay congruent to its address, so parts move by whole pages.
static Layout plan_layout(const Elf *elf) {
    Layout spans = {0};
    uint64_t page = 4096;
    keep(&spans, (Span){0, sizeof(Elf64_Ehdr)});
    keep(&spans, (Span){elf->header.e_phoff, elf->header.e_phnum * sizeof(Elf64_Phdr)});
    for (uint32_t index = 0; index < elf->header.e_phnum; index++) {
        const Elf64_Phdr *segment = &elf->segments[index];
        keep(&spans, (Span){segment->p_offset, segment->p_filesz});
        page = segment->p_type == PT_LOAD && segment->p_align > page ? segment->p_align : page;
    }
    Layout layout = {.kept = {{0, 0}}, .count = 1};
    for (uint32_t index = 0; index < spans.count; index++) {
        Span span = spans.kept[index];
        Span *last = &layout.kept[layout.count - 1];
        uint64_t last_end = last->offset + last->size;
        if (span.offset <= last_end) {
            last->size = span.offset + span.size > last_end ? span.offset + span.size - last->offset : last->size;
        } else {
            layout.shifts[layout.count] = layout.shifts[layout.count - 1] + (span.offset - last_end) / page * page;
            layout.kept[layout.count++] = span;
        }
    }
    return layout;
}

static uint64_t moved(const Layout *layout, uint64_t offset) {
    uint32_t index = layout->count - 1;
    while (layout->kept[index].offset > offset) {
        index--;
    }
    return offset - layout->shifts[index];
}

static void pad_to(TarnBuffer *output, size_t size) {
    size_t extra = size - output->size;
    memset(tarn_buffer_reserve(output, extra), 0, extra);
    tarn_buffer_resize(output, size);
}

static Elf64_Shdr section_at(const Elf *elf, uint32_t index) {
    Elf64_Shdr section;
    memcpy(&section, elf->file->data + elf->header.e_shoff + index * sizeof(section), sizeof(section));
    return section;
}

// Nothing needs these at run time, but debuggers and nm do. Symbols name sections by number, so dropped ones stay as
// empty entries.
static void append_section_table(Elf *elf, const Layout *layout, TarnBuffer *output) {
    Elf64_Ehdr *header = &elf->header;
    bool has_table = header->e_shentsize == sizeof(Elf64_Shdr) && header->e_shstrndx < header->e_shnum &&
                     fits(elf->file, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr));
    Elf64_Shdr names = has_table ? section_at(elf, header->e_shstrndx) : (Elf64_Shdr){0};
    if (!has_table || !fits(elf->file, names.sh_offset, names.sh_size)) {
        header->e_shoff = 0;
        header->e_shnum = 0;
        header->e_shstrndx = 0;
        return;
    }
    size_t names_offset = output->size;
    tarn_buffer_append(output, elf->file->data + names.sh_offset, names.sh_size);
    names.sh_offset = names_offset;
    pad_to(output, (output->size + 7) / 8 * 8);
    size_t table_offset = output->size;
    for (uint32_t index = 0; index < header->e_shnum; index++) {
        Elf64_Shdr section = section_at(elf, index);
        if (section.sh_flags & SHF_ALLOC) {
            section.sh_offset = moved(layout, section.sh_offset);
        } else {
            section = index == header->e_shstrndx ? names : (Elf64_Shdr){0};
        }
        tarn_buffer_append(output, &section, sizeof(section));
    }
    header->e_shoff = table_offset;
}

bool tarn_elf_strip(TarnBuffer *file, TarnError *error) {
    Elf elf;
    if (!read_headers(file, &elf, error)) {
        return false;
    }
    Layout layout = plan_layout(&elf);
    TarnBuffer output = {0};
    for (uint32_t index = 0; index < layout.count; index++) {
        pad_to(&output, layout.kept[index].offset - layout.shifts[index]);
        tarn_buffer_append(&output, file->data + layout.kept[index].offset, layout.kept[index].size);
    }
    append_section_table(&elf, &layout, &output);
    for (uint32_t index = 0; index < elf.header.e_phnum; index++) {
        elf.segments[index].p_offset = moved(&layout, elf.segments[index].p_offset);
    }
    elf.header.e_phoff = moved(&layout, elf.header.e_phoff);
    memcpy(output.data, &elf.header, sizeof(elf.header));
    memcpy(output.data + elf.header.e_phoff, elf.segments, elf.header.e_phnum * sizeof(Elf64_Phdr));
    tarn_buffer_free(file);
    *file = output;
    return true;
}
