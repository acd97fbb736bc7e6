package byline.sinks.simulation;

/** What can befall one request. */
enum Fault {
    /** 409: a race for one name on S3. The request has no effect. */
    CONFLICT,
    /** 429. The request has no effect. */
    THROTTLED,
    /** 503. The request has no effect, though the client cannot know. */
    UNAVAILABLE,
    /** The request has its effect, and the answer is lost. The retry of a swap then gets 412. */
    LOST_REPLY,
    /** The client gives up waiting, and the request arrives later, even after its process has died. */
    DELAYED,
    /** The process stands still, for up to three grace periods. */
    STALL,
    /** The process dies. */
    CRASH
}
