# promtool test rules alerts.test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a healthy application, through a restart and a backfill, raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="byline", instance="a"}', values: 1x9 0x2 1x120}
      - {series: 'byline_ready{application="live", instance="a"}', values: 1x9 _x3 0x8 1x110}
      - {series: 'byline_held_up{application="live", instance="a", work="publishing"}', values: 0x29 1x2 0x100}
      - {series: 'byline_window_seconds{application="live", instance="a"}', values: 30x130}
      - {series: 'byline_oldest_unpublished_seconds{application="live", instance="a"}', values: 20x9 330x60 20x60}
      - {series: 'byline_behind_seconds{application="live", instance="a"}', values: 0+60x15 2x115}
      - {series: 'byline_dead_letters_total{application="live", instance="a"}', values: 7x9 0x120}
      - {series: 'byline_commit_conflicts_total{application="live", instance="a"}', values: 0x12 1+1x3 4x115}
      - {series: 'byline_signatures{application="live", instance="a"}', values: 1000x130}
      - {series: 'byline_withheld_rows{application="live", instance="a", reason="signatures_without_paper"}', values: 50x130}
      - {series: 'byline_withheld_rows{application="live", instance="a", reason="papers"}', values: 900x130}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[3h])', eval_time: 2h, exp_samples: []}

  - name: an instance that stops answering
    interval: 1m
    input_series:
      - {series: 'up{job="byline", instance="a"}', values: 1 0x10}
      - {series: 'up{job="byline", instance="b"}', values: 1x11}
    alert_rule_test:
      - {alertname: BylineDown, eval_time: 5m}
      - alertname: BylineDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, job: byline, instance: a}
            exp_annotations: {summary: a does not answer. The last line of its log says why it stopped.}

  - name: no instance at all
    interval: 1m
    alert_rule_test:
      - alertname: BylineDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: byline}
            exp_annotations: {summary: Byline does not answer. The last line of its log says why it stopped.}

  - name: a store that is away on a, a long restore on b, and failing clean-up on c
    interval: 1m
    input_series:
      - {series: 'byline_ready{instance="a"}', values: 0x70}
      - {series: 'byline_held_up{instance="a", work="publishing"}', values: 1x70}
      - {series: 'byline_ready{instance="b"}', values: 0x70}
      - {series: 'byline_held_up{instance="b", work="publishing"}', values: 0x70}
      - {series: 'byline_ready{instance="c"}', values: 1x70}
      - {series: 'byline_held_up{instance="c", work="cleaning"}', values: 1x70}
    alert_rule_test:
      - alertname: BylineHeldUp
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, work: publishing}
            exp_annotations: {summary: a is held up in publishing. Its /ready names the cause.}
      - alertname: BylineNotReady
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations: {summary: "b is still starting, rebalancing or restoring state."}
      - {alertname: BylineCleanUpHeldUp, eval_time: 59m}
      - alertname: BylineCleanUpHeldUp
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning, instance: c, work: cleaning}
            exp_annotations: {summary: c cannot remove retired files. Check its right to delete.}

  - name: staleness is measured against each instance's window
    interval: 1m
    input_series:
      - {series: 'byline_window_seconds{instance="a"}', values: 30x30}
      - {series: 'byline_oldest_unpublished_seconds{instance="a"}', values: 0+60x30}
      - {series: 'byline_window_seconds{instance="hourly"}', values: 3600x30}
      - {series: 'byline_oldest_unpublished_seconds{instance="hourly"}', values: 0+60x30}
    alert_rule_test:
      - {alertname: BylineStale, eval_time: 16m}
      - alertname: BylineStale
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: A change on a has waited 17m 0s to be published.}

  - name: an application falls behind, and one instance's restart does not hide it
    interval: 1m
    input_series:
      - {series: 'byline_behind_seconds{application="live", instance="a"}', values: 0+60x30}
      - {series: 'byline_behind_seconds{application="live", instance="b"}', values: 0+60x15 0+60x14}
    alert_rule_test:
      - alertname: BylineBehind
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: warning, application: live}
            exp_annotations: {summary: live is 21m 0s behind its input topics.}

  - name: one dead letter raises an alert for a quarter of an hour
    interval: 1m
    input_series:
      - {series: 'byline_dead_letters_total{application="live", instance="a"}', values: 0x4 1x30}
    alert_rule_test:
      - alertname: BylineDeadLetters
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, application: live}
            exp_annotations: {summary: live is refusing records. `byline dead-letters` lists them.}
      - {alertname: BylineDeadLetters, eval_time: 21m}

  - name: papers never arrive, so nothing is published
    interval: 1m
    input_series:
      - {series: 'byline_signatures{application="live", instance="a"}', values: 0x70}
      - {series: 'byline_withheld_rows{application="live", instance="a", reason="signatures_without_paper"}', values: 40x70}
      - {series: 'byline_withheld_rows{application="live", instance="a", reason="signatures_without_authors"}', values: 2x70}
    alert_rule_test:
      - alertname: BylineSignaturesWithheld
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning, application: live}
            exp_annotations: {summary: live withholds 42 signatures. Check the producer of papers.}

  - name: a second writer
    interval: 1m
    input_series:
      - {series: 'byline_commit_conflicts_total{application="live", instance="a"}', values: 0+1x30}
    alert_rule_test:
      - alertname: BylineCommitConflicts
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: warning, application: live}
            exp_annotations: {summary: Commits of live keep conflicting. Look for another writer to its output.}
