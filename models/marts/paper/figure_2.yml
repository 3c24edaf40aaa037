models:
  - name: figure_2
    description: 'Figure 2: one ad. Of those short enough to print, it has the highest mean score on the featured
      stereotypes.'
    columns:
      - name: ad_id
        description: 'The ad''s identifier. It is text: 007 is not 7.'
      - name: title
        description: The job title, if the ads give one.
      - name: employer
        description: The employer's name, if the ads give one.
      - name: text
        description: As in ads.
