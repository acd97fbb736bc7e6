# Prometheus alert rules. They expect the instances under the scrape job "byline". See docs/monitoring.md.
groups:
  - name: byline
    rules:
      - alert: BylineDown
        expr: up{job="byline"} == 0 or absent(up{job="byline"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: '{{ or $labels.instance "Byline" }} does not answer. The last line of its log says why it stopped.'

      - alert: BylineHeldUp
        expr: byline_held_up{work!="cleaning"} == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is held up in {{ $labels.work }}. Its /ready names the cause."

      # A backfill holds blocks back for up to five minutes past their window.
      - alert: BylineStale
        expr: byline_oldest_unpublished_seconds > 2 * byline_window_seconds + 300
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "A change on {{ $labels.instance }} has waited {{ $value | humanizeDuration }} to be published."

      - alert: BylineNotReady
        expr: byline_ready == 0 unless ignoring (work) byline_held_up{work!="cleaning"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is still starting, rebalancing or restoring state."

      - alert: BylineBehind
        expr: max by (application) (byline_behind_seconds) > 600
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.application }} is {{ $value | humanizeDuration }} behind its input topics."

      - alert: BylineDeadLetters
        expr: sum by (application) (increase(byline_dead_letters_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.application }} is refusing records. `byline dead-letters` lists them."

      - alert: BylineSignaturesWithheld
        expr: >-
          sum by (application) (byline_withheld_rows{reason=~"signatures_without_paper|signatures_without_authors"})
          > 0.05 * sum by (application) (byline_signatures)
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.application }} withholds {{ $value | humanize }} signatures. Check the producer of papers."

      # A rebalance causes a few conflicts; a second writer keeps causing them.
      - alert: BylineCommitConflicts
        expr: sum by (application) (increase(byline_commit_conflicts_total[5m])) > 0
        for: 20m
        labels: {severity: warning}
        annotations:
          summary: "Commits of {{ $labels.application }} keep conflicting. Look for another writer to its output."

      - alert: BylineCleanUpHeldUp
        expr: byline_held_up{work="cleaning"} == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot remove retired files. Check its right to delete."
