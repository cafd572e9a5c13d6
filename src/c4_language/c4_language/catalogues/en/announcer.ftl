announcer-no-clock = Waiting for the time: use_sim_time is set, and nothing has been published on /clock.
announcer-open-page = Open the page, and press "Use this camera".
