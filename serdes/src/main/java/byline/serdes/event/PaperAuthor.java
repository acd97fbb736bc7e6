package byline.serdes.event;

/** One name in a paper's author list. */
public record PaperAuthor(long position, String authorName) {}
