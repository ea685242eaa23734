# Copy this to .github/workflows/. It expects invigil.yaml in the repository's root, and Invigil among the
# devDependencies of package.json. Under Settings > Pages, set the source to GitHub Actions.
name: Conformance

on:
  pull_request:
  push:
    branches: [main]
  # GitHub drops a cache after a week without use, and the baseline is one.
  schedule:
    - cron: "17 4 * * 1,4"

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - name: Install
        run: npm ci && echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      # Install or build your implementations here.
      - name: Run a shard
        # Exit status 1 fails this job and still writes the reports. The next job annotates and sums up, once.
        run: invigil run --shard "$SHARD" --out shards --no-annotations --no-summary
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards
          overwrite: true

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    outputs:
      site: ${{ steps.site.outcome }}
      # An output, so that a re-run of the publish job alone still finds the artifact of this attempt.
      artifact: github-pages-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - name: Install
        run: npm ci && echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - name: Merge the shards
        # The site is made even after a failure, so only verified reports go into its folder.
        run: |
          invigil merge shards --out-dir merged
          invigil verify merged --config invigil.yaml
          mv merged reports
      - name: Annotate and sum up
        run: invigil render reports --config invigil.yaml --annotations --markdown "$GITHUB_STEP_SUMMARY"
      - name: Make the site
        # Also when there is nothing to merge, or the published badges would keep their old scores.
        if: ${{ !cancelled() }}
        run: mkdir -p reports && invigil site reports --config invigil.yaml --out site
      - uses: actions/upload-pages-artifact@v5
        id: site
        if: ${{ !cancelled() && hashFiles('site/index.html') != '' }}
        with:
          # A deployment fails if the run has two artifacts of its name, as it would after a re-run.
          name: github-pages-${{ github.run_attempt }}
          path: site

      - uses: actions/cache/restore@v6
        with:
          path: baseline
          key: invigil-baseline-${{ github.event.pull_request.base.sha }}
          restore-keys: invigil-baseline-
      - name: Compare with main
        if: github.event_name == 'pull_request'
        run: |
          if [ -d baseline ]; then
            invigil diff baseline reports --format markdown >> "$GITHUB_STEP_SUMMARY" || true
            invigil diff baseline reports
          else
            echo "::warning::main has no reports yet, so nothing was compared."
          fi
      - name: Make these reports the baseline
        if: github.ref == 'refs/heads/main'
        run: rm -rf baseline && cp -r reports baseline
      - uses: actions/cache/save@v6
        if: github.ref == 'refs/heads/main'
        with:
          path: baseline
          key: invigil-baseline-${{ github.sha }}-${{ github.run_id }}-${{ github.run_attempt }}

  # Name your suite in this job, or remove the job if the suite has no requirements.
  coverage:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - name: Install
        run: npm ci && echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Check that every MUST has a case or a reason
        run: invigil coverage suite.yaml --fail-under 100

  publish:
    needs: report
    if: ${{ !cancelled() && github.ref == 'refs/heads/main' && needs.report.outputs.site == 'success' }}
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ needs.report.outputs.artifact }}
